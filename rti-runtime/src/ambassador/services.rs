//! One method for each service, from the core's table.

use super::Ambassador;
use crate::*;

macro_rules! define_services {
    ($($(#[$doc:meta])* $group:ident $variant:ident $method:ident
        { $($field:ident: $type:ty),* $(,)? } -> $returned:ty;)*) => {
        // The table has one lifetime for all rows, and not every row uses it.
        #[allow(clippy::extra_unused_lifetimes, clippy::needless_lifetimes)]
        impl Ambassador {
            $(
                $(#[$doc])*
                #[inline]
                pub fn $method<'a>(&self, $($field: impl Into<$type>),*) -> Result<$returned> {
                    self.call(&Call::$variant { $($field: $field.into()),* })?.try_into()
                }
            )*
        }
    };
}
for_each_call!(define_services);
