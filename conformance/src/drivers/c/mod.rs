//! The driver for the C API. It loads `libpartita.so`, and knows of it only what `partita.h` declares.

mod lend;
mod take;
mod types;

use std::ffi::{CStr, c_char, c_void};
use std::mem::transmute;
use std::process::Command;
use std::ptr::{null, null_mut};
use std::sync::Arc;

use anyhow::{Result, ensure};
use lend::{Arena, Lend};
use libloading::Library;
use partita::*;
use take::{Output, Slot, Take};
use types::{Bytes, ConnectOptions};

use super::host::without_api;
use super::{Api, Installation, Sink, host, require};
use crate::protocol::{Exception, Outcome, Request};

const LIBRARY: &str = "libpartita.so.1";

type Status = u32;
type Pointer = *const c_void;

pub fn prepare(installation: &Installation, _: Edition, _: &mut Command) -> Result<()> {
    require(&installation.libraries.join(LIBRARY))
}

pub fn serve(installation: &Installation, edition: Edition) -> Result<()> {
    // SAFETY: running the library's initializers is what the user asked for.
    let library = &*Box::leak(Box::new(unsafe { Library::new(installation.libraries.join(LIBRARY))? }));
    host(move |sink| {
        let mut api = CApi { library, ambassador: null(), sink };
        let number = if edition == Edition::Ieee2025 { 4 } else { 3 };
        // SAFETY: the signature is the header's.
        let status = unsafe {
            api.function::<unsafe extern "C" fn(u32, &mut Pointer) -> Status>("ambassador_create")(
                number,
                &mut api.ambassador,
            )
        };
        ensure!(status == 0, "cannot create an ambassador: {:?}", api.exception());
        Ok(Arc::new(api))
    })
}

struct CApi {
    library: &'static Library,
    ambassador: Pointer,
    sink: Sink,
}

// SAFETY: the header allows any thread to call an ambassador.
unsafe impl Send for CApi {}
// SAFETY: as above.
unsafe impl Sync for CApi {}

impl Drop for CApi {
    fn drop(&mut self) {
        let mut ambassador = self.ambassador;
        // SAFETY: the signature is the header's, and nothing else holds the ambassador.
        unsafe { self.function::<unsafe extern "C" fn(&mut Pointer)>("ambassador_destroy")(&mut ambassador) }
    }
}

/// Calls `partita_<name>` with the ambassador, some arguments, and the outputs of what it returns.
macro_rules! invoke {
    ($api:expr, $name:expr, ($($argument:expr => $type:ty),*) -> $returned:ty) => {{
        let mut slots = [Slot::default(), Slot::default()];
        let [first, second] = &mut slots;
        // SAFETY: the header has one function for each row of the table, with the types that `Lend` and
        // `Output` give. What the arguments point to outlives the call.
        unsafe {
            let (function, this) = ($api.function::<Pointer>($name), $api.ambassador);
            let status = match <$returned as Output>::COUNT {
                0 => transmute::<Pointer, unsafe extern "C" fn(Pointer, $($type),*) -> Status>(function)(
                    this, $($argument),*
                ),
                1 => transmute::<Pointer, unsafe extern "C" fn(Pointer, $($type,)* &mut Slot) -> Status>(function)(
                    this, $($argument,)* first
                ),
                _ => transmute::<Pointer, unsafe extern "C" fn(Pointer, $($type,)* &mut Slot, &mut Slot) -> Status>(
                    function
                )(this, $($argument,)* first, second),
            };
            $api.finish::<$returned>(status, &slots)
        }
    }};
}

macro_rules! define_calls {
    ($($(#[$doc:meta])* $group:ident $variant:ident $method:ident
        { $($field:ident: $type:ty),* $(,)? } -> $returned:ty;)*) => {
        impl CApi {
            fn call<'a>(&self, call: &Call<'a>, arena: &mut Arena) -> Outcome {
                match call {
                    $(Call::$variant { $($field),* } => {
                        $(let $field = $field.lend(arena);)*
                        if arena.unrepresentable {
                            return Outcome::Unsupported("a C string cannot hold a null character".into());
                        }
                        invoke!(self, stringify!($method), ($($field => <$type as Lend>::C),*) -> $returned)
                    })*
                }
            }
        }
    };
}
for_each_call!(define_calls);

macro_rules! define_callbacks {
    ($($(#[$doc:meta])* $variant:ident { $($field:ident: $type:ty),* $(,)? };)*) => {
        /// A `partita_callbacks`: its size, no `release`, and a function for each row.
        // The table has one lifetime for all rows, and not every row uses it.
        #[allow(clippy::extra_unused_lifetimes)]
        fn callback_table() -> Vec<usize> {
            let mut table = vec![0, 0, $({
                unsafe extern "C" fn invoked<'a: 'static>(api: &CApi, $($field: <$type as Take>::C),*) {
                    // SAFETY: the header says that a callback's arguments are valid until it returns.
                    api.sink.invoked(Callback::$variant { $($field: unsafe { Take::take($field, api) }),* });
                }
                invoked as *const () as usize
            }),*];
            table[0] = size_of_val(&table[..]);
            table
        }
    };
}
for_each_callback!(define_callbacks);

impl Api for CApi {
    fn perform(&self, request: &Request) -> Outcome {
        let mut arena = Arena::default();
        let request = match request {
            Request::OutOfRange(request) => {
                arena.out_of_range = true;
                request
            }
            other => other,
        };
        match request {
            Request::Connect { settings, immediate } => {
                let model = arena.enumerator(u32::from(!immediate));
                let (address, table) = (arena.text(settings), arena.list(callback_table()).items);
                let options = ConnectOptions {
                    size: size_of::<ConnectOptions>(),
                    address,
                    additional_settings: null(),
                    configuration_name: null(),
                    credentials_type: null(),
                    credentials: Bytes::NONE,
                };
                invoke!(self, "connect", (
                    table => *const usize, self => *const CApi, model => u32,
                    &options => &ConnectOptions, null_mut() => *mut c_void
                ) -> ())
            }
            Request::Disconnect {} => invoke!(self, "disconnect", () -> ()),
            Request::EvokeCallback { seconds } => invoke!(self, "evoke_callback", (*seconds => f64) -> bool),
            Request::EvokeMultipleCallbacks { minimum, maximum } => {
                invoke!(self, "evoke_multiple_callbacks", (*minimum => f64, *maximum => f64) -> bool)
            }
            Request::EnableCallbacks {} => invoke!(self, "enable_callbacks", () -> ()),
            Request::DisableCallbacks {} => invoke!(self, "disable_callbacks", () -> ()),
            Request::Call(call) => self.call(call, &mut arena),
            other => without_api(other),
        }
    }
}

impl CApi {
    /// # Safety
    /// `F` is the function's type, or a plain pointer.
    unsafe fn function<F: Copy>(&self, name: &str) -> F {
        // SAFETY: the caller's promise. The library is never unloaded.
        *unsafe { self.library.get(format!("partita_{name}").as_bytes()) }.expect("the header declares it")
    }

    /// # Safety
    /// If the status is zero, a function that returns a `T` has filled the slots.
    unsafe fn finish<T: Output + Into<Reply>>(&self, status: Status, slots: &[Slot; 2]) -> Outcome {
        match status {
            // SAFETY: the caller's promise.
            0 => Outcome::Returned(unsafe { T::read(slots, self) }.into()),
            _ => Outcome::Raised(self.exception()),
        }
    }

    /// This thread's last failure.
    fn exception(&self) -> Exception {
        // SAFETY: the signature is the header's, and both functions return a string.
        let [name, message] = ["error_name", "error_message"].map(|name| unsafe {
            CStr::from_ptr(self.function::<unsafe extern "C" fn() -> *const c_char>(name)())
                .to_string_lossy()
                .into()
        });
        Exception { name, message }
    }

    /// # Safety
    /// The library allocated the memory for its caller, or it is null.
    unsafe fn free<T>(&self, memory: *const T) {
        // SAFETY: the signature is the header's, and the caller's promise.
        unsafe { self.function::<unsafe extern "C" fn(Pointer)>("free")(memory.cast()) }
    }

    /// Reads a region that a callback conveys. A range that cannot be read is left out.
    fn conveyed(&self, handle: RegionHandle) -> ConveyedRegion {
        let mut ranges = Vec::new();
        let call = |call| self.call(&call, &mut Arena::default());
        if let Outcome::Returned(Reply::Dimensions(all)) =
            call(Call::GetDimensionHandleSet { region: handle })
        {
            for dimension in all {
                if let Outcome::Returned(Reply::Bounds(bounds)) =
                    call(Call::GetRangeBounds { region: handle, dimension })
                {
                    ranges.push((dimension, bounds));
                }
            }
        }
        ConveyedRegion { handle, ranges }
    }
}
