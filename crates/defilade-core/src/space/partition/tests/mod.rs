mod invariants;
mod live;
mod plain;
mod refined;
