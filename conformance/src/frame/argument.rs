//! The short forms that a scenario may give for a service's arguments.

use std::borrow::Cow;

use super::*;

/// Stands for a `T` among a service's arguments.
pub trait Argument<T> {
    fn convert(self) -> T;
}

/// No attribute or parameter values.
pub const NO_VALUES: () = ();

/// The module at a path or URL.
pub fn module(designator: impl Into<String>) -> Module {
    Module { designator: designator.into(), content: Vec::new() }
}

/// Sorted, as is every set that a scenario receives.
pub fn set<T: Ord>(members: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut members = Vec::from_iter(members);
    members.sort();
    members
}

pub fn pair(
    attributes: impl Into<Vec<AttributeHandle>>,
    regions: impl Into<Vec<RegionHandle>>,
) -> AttributeRegions {
    AttributeRegions { attributes: attributes.into(), regions: regions.into() }
}

impl<T> Argument<T> for T {
    fn convert(self) -> T {
        self
    }
}

macro_rules! arguments {
    ($([$($generics:tt)*] $from:ty => $to:ty, |$value:pat_param| $converted:expr;)*) => {$(
        impl<$($generics)*> Argument<$to> for $from {
            fn convert(self) -> $to {
                let $value = self;
                $converted
            }
        }
    )*};
}

arguments! {
    [] &str => Text<'static>, |text| Cow::Owned(text.into());
    [] &String => Text<'static>, |text| Cow::Owned(text.into());
    [] String => Text<'static>, |text| Cow::Owned(text);
    [] &str => Option<String>, |text| Some(text.into());
    [] &String => Option<String>, |text| Some(text.into());
    [] &str => Tag<'static>, |text| Cow::Owned(text.into());
    [T: Clone, const N: usize] [T; N] => List<'static, T>, |list| Cow::Owned(list.into());
    [T: Clone, const N: usize] &[T; N] => List<'static, T>, |list| Cow::Owned(list.into());
    [T: Clone] &[T] => List<'static, T>, |list| Cow::Owned(list.into());
    [T: Clone] &Vec<T> => List<'static, T>, |list| Cow::Owned(list.clone());
    [T: Clone] Vec<T> => List<'static, T>, |list| Cow::Owned(list);
    [const N: usize] [&str; N] => List<'static, String>, |list| list.map(String::from).convert();
    [T, const N: usize] [T; N] => Option<Vec<T>>, |list| Some(list.into());
    [] Module => Option<Module>, |module| Some(module);
    [] i64 => Time, |time| time.into();
    [] f64 => Time, |time| time.into();
    [] i64 => Option<Time>, |time| Some(time.into());
    [] f64 => Option<Time>, |time| Some(time.into());
    [] Time => Option<Time>, |time| Some(time);
    [] i64 => Interval, |interval| interval.into();
    [] f64 => Interval, |interval| interval.into();
    [] std::ops::Range<u64> => RangeBounds, |range| range.into();
    [H: Into<u32>, V: AsRef<[u8]>, const N: usize] [(H, V); N] => Values<'static, H>,
        |pairs| pairs.into_iter().collect();
    [H: Into<u32>, V: AsRef<[u8]>] Vec<(H, V)> => Values<'static, H>, |pairs| pairs.into_iter().collect();
    [H] () => Values<'static, H>, |()| Values::default();
}
