mod invariants;
mod plain;
mod refined;
