//! Arguments, as the C API takes them.

use std::any::Any;
use std::ffi::{CString, c_char};
use std::ptr::null;

use partita::*;

use super::types::*;

/// Keeps what one call's arguments point to.
#[derive(Default)]
pub struct Arena {
    kept: Vec<Box<dyn Any>>,
    pub out_of_range: bool,
    pub unrepresentable: bool,
}

impl Arena {
    pub fn list<T: 'static>(&mut self, items: Vec<T>) -> Slice<T> {
        let slice = Slice::of(&items);
        self.kept.push(Box::new(items));
        slice
    }

    fn one<T: 'static>(&mut self, item: T) -> *const T {
        self.list(vec![item]).items
    }

    pub fn text(&mut self, text: &str) -> *const c_char {
        let text = CString::new(text).inspect_err(|_| self.unrepresentable = true).unwrap_or_default();
        self.list(text.into_bytes_with_nul()).items.cast()
    }

    pub fn enumerator(&self, number: u32) -> u32 {
        if self.out_of_range { 99 } else { number }
    }

    fn each<T: Lend>(&mut self, items: &[T]) -> Slice<T::C> {
        let items = items.iter().map(|item| item.lend(self)).collect();
        self.list(items)
    }

    fn values<H: Copy + From<u32> + Into<u32>>(&mut self, values: &Values<H>) -> Slice<Pair<u32, Bytes>> {
        self.list(values.iter().map(|(handle, value)| Pair(handle.into(), Slice::of(value))).collect())
    }
}

pub trait Lend {
    type C: Copy + 'static;

    fn lend(&self, arena: &mut Arena) -> Self::C;
}

macro_rules! lend {
    ($($($type:ty),+ => $c:ty, |$value:pat_param, $arena:pat_param| $lent:expr;)*) => {$($(
        impl Lend for $type {
            type C = $c;

            fn lend(&self, $arena: &mut Arena) -> $c {
                let $value = self;
                $lent
            }
        }
    )+)*};
}

const ZERO: CTime = CTime { kind: 0, integer64: 0, float64: 0.0, custom: Bytes::NONE };

macro_rules! time {
    ($type:ident, $time:ident) => {
        match $time {
            &$type::Integer(integer64) => CTime { kind: INTEGER64, integer64, ..ZERO },
            &$type::Float(float64) => CTime { kind: FLOAT64, float64, ..ZERO },
            $type::Custom(value) => CTime { kind: CUSTOM, custom: Slice::of(value.bytes()), ..ZERO },
        }
    };
}

lend! {
    u8 => u8, |byte, _| *byte;
    u64 => u64, |number, _| *number;
    bool => bool, |flag, _| *flag;
    FederateHandle, ObjectClassHandle, AttributeHandle, InteractionClassHandle, ParameterHandle, DimensionHandle,
        ObjectInstanceHandle, TransportationTypeHandle => u32, |handle, _| handle.0;
    RegionHandle, MessageRetractionHandle => u64, |handle, _| handle.0;
    OrderType, ResignAction, ServiceGroup, Switch => u32, |value, arena| arena.enumerator(*value as u32);
    Text<'_>, String => *const c_char, |text, arena| arena.text(text);
    Option<String> => *const c_char, |text, arena| text.as_ref().map_or(null(), |text| arena.text(text));
    Module => Pair<*const c_char, Bytes>, |module, arena| Pair(arena.text(&module.designator), Bytes::NONE);
    Option<Module> => *const Pair<*const c_char, Bytes>, |module, arena| arena.each(module.as_slice()).items;
    Option<Vec<InteractionClassHandle>> => *const Slice<u32>, |set, arena| set.as_ref().map_or(null(), |set| {
        let set = arena.each(set);
        arena.one(set)
    });
    Time => *const CTime, |time, arena| arena.one(time!(Time, time));
    Interval => *const CTime, |interval, arena| arena.one(time!(Interval, interval));
    Option<Time> => *const CTime, |time, arena| time.as_ref().map_or(null(), |time| time.lend(arena));
    RangeBounds => Pair<u64, u64>, |bounds, _| Pair(bounds.lower, bounds.upper);
    AttributeRegions => Pair<Slice<u32>, Slice<u64>>,
        |pair, arena| Pair(arena.each(&pair.attributes), arena.each(&pair.regions));
    Values<'_, AttributeHandle>, Values<'_, ParameterHandle> => Slice<Pair<u32, Bytes>>,
        |values, arena| arena.values(values);
}

impl<T: Lend + Clone> Lend for List<'_, T> {
    type C = Slice<T::C>;

    fn lend(&self, arena: &mut Arena) -> Self::C {
        arena.each(self)
    }
}
