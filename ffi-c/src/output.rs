//! From a reply to a C output.

use std::alloc::{Layout, handle_alloc_error};
use std::ffi::{c_char, c_void};
use std::ptr;

use partita::{Error, ErrorKind, Interval, Reply, Time};

use crate::failure::{Failure, Result};
use crate::lend::{TextRoom, borrow_time, terminate};
use crate::types::*;

/// Frees text, a list's `items` or a time's `custom.data` that a service has written to an output. Null is
/// allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn partita_free(memory: *const c_void) {
    // SAFETY: it came from `give`, or is null.
    unsafe { libc::free(memory.cast_mut()) }
}

/// A copy for the caller to pass to [`partita_free`].
fn give<T: Copy>(items: &[T]) -> *mut T {
    if items.is_empty() {
        return ptr::null_mut();
    }
    // SAFETY: the new block is as large as `items`, and `malloc` aligns it for any type.
    unsafe {
        let copy = libc::malloc(size_of_val(items)).cast::<T>();
        if copy.is_null() {
            handle_alloc_error(Layout::for_value(items));
        }
        copy.copy_from_nonoverlapping(items.as_ptr(), items.len());
        copy
    }
}

pub(crate) fn give_text(text: &str) -> *mut c_char {
    give(terminate(text, &mut TextRoom::new())).cast()
}

fn give_time(time: &Time) -> partita_time {
    let mut given = borrow_time(time);
    if let Time::Custom(value) = time {
        given.custom.data = give(value.bytes()).cast();
    }
    given
}

/// Where a reply goes.
pub(crate) trait Output {
    /// Runs before the service, so that a bad output changes nothing.
    fn check(&self) -> Result<()> {
        Ok(())
    }

    unsafe fn put(self, reply: Reply) -> Result<()>;
}

impl Output for () {
    #[inline]
    unsafe fn put(self, _: Reply) -> Result<()> {
        Ok(())
    }
}

impl<T: Returned> Output for *mut T {
    fn check(&self) -> Result<()> {
        if self.is_null() { Err(Failure::null("output")) } else { Ok(()) }
    }

    #[inline]
    unsafe fn put(self, reply: Reply) -> Result<()> {
        let wrong = || Error::new(ErrorKind::RtiInternalError, "the service's reply is of the wrong type");
        let value = T::from_reply(&reply).ok_or_else(wrong)?;
        // SAFETY: the caller's contract; `check` has refused null.
        unsafe { self.write(value) };
        Ok(())
    }
}

/// An output that the caller may decline with null.
pub(crate) struct Optional<T>(pub *mut T);

impl<T: Returned> Output for Optional<T> {
    #[inline]
    unsafe fn put(self, reply: Reply) -> Result<()> {
        // SAFETY: the caller's contract.
        if self.0.is_null() { Ok(()) } else { unsafe { self.0.put(reply) } }
    }
}

/// Whether a time is defined, and if so the time.
pub(crate) struct Defined(pub *mut bool, pub *mut partita_time);

impl Output for Defined {
    fn check(&self) -> Result<()> {
        self.0.check().and(self.1.check())
    }

    unsafe fn put(self, reply: Reply) -> Result<()> {
        let time = Option::<Time>::try_from(reply)?;
        // SAFETY: the caller's contract; `check` has refused null.
        unsafe {
            self.0.write(time.is_some());
            time.inspect(|time| self.1.write(give_time(time)));
        }
        Ok(())
    }
}

pub(crate) trait Returned: Sized {
    fn from_reply(reply: &Reply) -> Option<Self>;
}

macro_rules! returned {
    ($($type:ty { $($variant:ident($value:pat) => $body:expr,)* })*) => {$(
        impl Returned for $type {
            #[inline]
            fn from_reply(reply: &Reply) -> Option<Self> {
                match reply {
                    $(Reply::$variant($value) => Some($body),)*
                    _ => None,
                }
            }
        }
    )*};
}

returned! {
    bool { Bool(flag) => *flag, }
    f64 { Rate(rate) => *rate, }
    u32 {
        Federate(handle) => handle.0,
        ObjectClass(handle) => handle.0,
        Attribute(handle) => handle.0,
        InteractionClass(handle) => handle.0,
        Parameter(handle) => handle.0,
        Dimension(handle) => handle.0,
        Transportation(handle) => handle.0,
        Object(handle) => handle.0,
        Order(order) => *order as u32,
        ResignAction(action) => *action as u32,
    }
    u64 {
        Number(number) => *number,
        Region(handle) => handle.0,
        Retraction(handle) => handle.unwrap_or_default().0,
    }
    *mut c_char { Text(text) => give_text(text), }
    partita_range_bounds { Bounds(bounds) => Self { lower: bounds.lower, upper: bounds.upper }, }
    partita_range_list {
        Ranges(ranges) => {
            let ranges = ranges.iter().map(|range| partita_range_bounds { lower: range.lower, upper: range.upper });
            Self { count: ranges.len(), items: give(&Vec::from_iter(ranges)) }
        },
    }
    partita_attribute_set { Attributes(set) => Self { items: give(set).cast(), count: set.len() }, }
    partita_dimension_set { Dimensions(set) => Self { items: give(set).cast(), count: set.len() }, }
    partita_time {
        Time(time) => give_time(time),
        Interval(interval) => give_time(&match interval.clone() {
            Interval::Integer(value) => Time::Integer(value),
            Interval::Float(value) => Time::Float(value),
            Interval::Custom(value) => Time::Custom(value),
        }),
    }
}
