//! The `with_*` methods of options.

/// For each field, a method that gives the same options with another value of it.
macro_rules! with_methods {
    ($($method:ident($field:ident: $kind:ty)),* $(,)?) => {$(
        #[doc = concat!("The same with another [`", stringify!($field), "`](field@Self::", stringify!($field), ").")]
        #[must_use]
        pub fn $method(self, $field: $kind) -> Self {
            Self { $field, ..self }
        }
    )*};
}
pub(crate) use with_methods;
