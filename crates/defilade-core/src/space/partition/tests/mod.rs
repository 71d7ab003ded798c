mod invariants;
mod live;
mod mirrors;
mod plain;
mod refined;
