//! The structures of `partita.h`, written out apart from the library's own.

use std::ffi::c_char;

/// Every list and set, and `partita_bytes`.
#[repr(C)]
pub struct Slice<T> {
    pub items: *const T,
    pub count: usize,
}

pub type Bytes = Slice<u8>;

impl<T> Clone for Slice<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Slice<T> {}

impl<T> Slice<T> {
    pub const NONE: Self = Self { items: std::ptr::null(), count: 0 };

    pub fn of(items: &[T]) -> Self {
        if items.is_empty() { Self::NONE } else { Self { items: items.as_ptr(), count: items.len() } }
    }

    /// # Safety
    /// The items stay valid for `'a`.
    pub unsafe fn view<'a>(self) -> &'a [T] {
        // SAFETY: the caller's promise.
        if self.count == 0 { &[] } else { unsafe { std::slice::from_raw_parts(self.items, self.count) } }
    }
}

/// Every structure of two members.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Pair<A, B>(pub A, pub B);

#[derive(Clone, Copy)]
#[repr(C)]
pub struct CTime {
    pub kind: u32,
    pub integer64: i64,
    pub float64: f64,
    pub custom: Bytes,
}

pub const INTEGER64: u32 = 1;
pub const FLOAT64: u32 = 2;
pub const CUSTOM: u32 = 3;

#[repr(C)]
pub struct CReceipt {
    pub producer: u32,
    pub transportation: u32,
    pub sent_order: u32,
    pub received_order: u32,
    pub time: *const CTime,
    pub retraction: u64,
    pub regions: *const Slice<u64>,
}

#[repr(C)]
pub struct ConnectOptions {
    pub size: usize,
    pub address: *const c_char,
    pub additional_settings: *const c_char,
    pub configuration_name: *const c_char,
    pub credentials_type: *const c_char,
    pub credentials: Bytes,
}
