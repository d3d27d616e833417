//! Callbacks' arguments and services' outputs, as the C API gives them.

use std::ffi::{CStr, c_char};

use partita::*;

use super::CApi;
use super::types::*;

pub trait Take {
    type C: Copy;

    /// # Safety
    /// What `value` points to is valid.
    unsafe fn take(value: Self::C, api: &CApi) -> Self;
}

macro_rules! take {
    ($($($type:ty),+ => $c:ty, |$value:pat_param, $api:pat_param| $taken:expr;)*) => {$($(
        impl Take for $type {
            type C = $c;

            #[allow(unused_unsafe)]
            unsafe fn take($value: $c, $api: &CApi) -> Self {
                // SAFETY: the caller's promise.
                unsafe { $taken }
            }
        }
    )+)*};
}

const RESIGN_ACTIONS: [ResignAction; 6] = {
    use ResignAction::*;
    [
        UnconditionallyDivestAttributes,
        DeleteObjects,
        CancelPendingOwnershipAcquisitions,
        DeleteObjectsThenDivest,
        CancelThenDeleteThenDivest,
        NoAction,
    ]
};

take! {
    u8 => u8, |byte, _| byte;
    bool => bool, |flag, _| flag;
    u64 => u64, |number, _| number;
    f64 => f64, |number, _| number;
    FederateHandle, ObjectClassHandle, AttributeHandle, InteractionClassHandle, ParameterHandle, DimensionHandle,
        ObjectInstanceHandle, TransportationTypeHandle => u32, |number, _| Self(number);
    RegionHandle, MessageRetractionHandle => u64, |number, _| Self(number);
    Option<FederateHandle> => u32, |number, _| (number != 0).then_some(number.into());
    Option<MessageRetractionHandle> => u64, |number, _| (number != 0).then_some(number.into());
    OrderType => u32, |number, _| [Self::Receive, Self::TimeStamp][number as usize - 1];
    ResignAction => u32, |number, _| RESIGN_ACTIONS[number as usize];
    SynchronizationPointFailureReason, SaveStatus, SaveFailureReason, RestoreStatus, RestoreFailureReason => u32,
        |number, _| Self::from_repr(number).expect("the header has the enumerator");
    String => *const c_char, |text, _| CStr::from_ptr(text).to_str().expect("text is UTF-8").to_owned();
    Text<'_> => *const c_char, |text, api| Self::Owned(Take::take(text, api));
    Option<String> => *const c_char, |text, api| (!text.is_null()).then(|| Take::take(text, api));
    Time, Interval => *const CTime, |time, _| match *time {
        CTime { kind: INTEGER64, integer64, .. } => Self::Integer(integer64),
        CTime { kind: FLOAT64, float64, .. } => Self::Float(float64),
        CTime { custom, .. } => Self::Custom(CustomValue::new(custom.view())),
    };
    Option<Time> => *const CTime, |time, api| (!time.is_null()).then(|| Take::take(time, api));
    RangeBounds => Pair<u64, u64>, |Pair(lower, upper), _| Self { lower, upper };
    FederationExecutionInformation => Pair<*const c_char, *const c_char>,
        |Pair(name, time), api| Self { name: Take::take(name, api), time_implementation: Take::take(time, api) };
    FederationExecutionMember => Pair<*const c_char, *const c_char>,
        |Pair(name, kind), api| Self { name: Take::take(name, api), federate_type: Take::take(kind, api) };
    FederateSaveStatus => [u32; 2],
        |[federate, status], api| Self { federate: federate.into(), status: Take::take(status, api) };
    FederateRestoreStatus => [u32; 3], |[pre, post, status], api| {
        Self { pre_restore: pre.into(), post_restore: post.into(), status: Take::take(status, api) }
    };
    Values<'_, AttributeHandle>, Values<'_, ParameterHandle> => Slice<Pair<u32, Bytes>>,
        |values, _| values.view().iter().map(|Pair(handle, value)| ((*handle).into(), value.view())).collect();
    Receipt<'_> => *const CReceipt, |receipt, api| {
        let receipt = &*receipt;
        let conveyed = |set: &Slice<u64>| set.view().iter().map(|&region| api.conveyed(region.into())).collect();
        Self {
            producer: Take::take(receipt.producer, api),
            transportation: receipt.transportation.into(),
            sent_order: Take::take(receipt.sent_order, api),
            received_order: Take::take(receipt.received_order, api),
            time: Take::take(receipt.time, api),
            retraction: Take::take(receipt.retraction, api),
            regions: receipt.regions.as_ref().map(conveyed),
        }
    };
}

impl<T: Take + Clone> Take for List<'_, T> {
    type C = Slice<T::C>;

    unsafe fn take(list: Self::C, api: &CApi) -> Self {
        // SAFETY: the caller's promise covers the items.
        unsafe { list.view().iter().map(|&item| T::take(item, api)).collect() }
    }
}

/// Room for any one output.
#[derive(Default)]
#[repr(C)]
pub struct Slot([u64; size_of::<CTime>() / 8]);

impl Slot {
    /// # Safety
    /// It holds a `T`.
    unsafe fn get<T: Copy>(&self) -> T {
        // SAFETY: the caller's promise.
        unsafe { *self.0.as_ptr().cast() }
    }
}

/// What a service returns through its last parameters.
pub trait Output {
    const COUNT: usize;

    /// # Safety
    /// A function that returns this type has filled the slots, which are read only once.
    unsafe fn read(slots: &[Slot; 2], api: &CApi) -> Self;
}

macro_rules! output {
    ($($($type:ty),+ => $count:literal, |$slots:pat_param, $api:pat_param| $read:expr;)*) => {$($(
        impl Output for $type {
            const COUNT: usize = $count;

            #[allow(unused_unsafe)]
            unsafe fn read($slots: &[Slot; 2], $api: &CApi) -> Self {
                // SAFETY: the caller's promise.
                unsafe { $read }
            }
        }
    )+)*};
}

/// Takes a value, and then frees the memory that the library allocated for it.
///
/// # Safety
/// As for [`Take::take`] and [`CApi::free`].
unsafe fn take_and_free<T: Take, M>(value: T::C, memory: *const M, api: &CApi) -> T {
    // SAFETY: the caller's promise.
    unsafe {
        let value = T::take(value, api);
        api.free(memory);
        value
    }
}

output! {
    () => 0, |_, _| {};
    bool, u64, f64, FederateHandle, ObjectClassHandle, AttributeHandle, InteractionClassHandle, ParameterHandle,
        DimensionHandle, ObjectInstanceHandle, TransportationTypeHandle, RegionHandle, OrderType, ResignAction,
        Option<MessageRetractionHandle>, RangeBounds => 1, |[slot, _], api| Take::take(slot.get(), api);
    String => 1, |[slot, _], api| take_and_free(slot.get(), slot.get::<*const c_char>(), api);
    Vec<AttributeHandle>, Vec<DimensionHandle> => 1, |[slot, _], api| {
        let set: Slice<u32> = slot.get();
        let numbers = set.view().iter().map(|&number| number.into()).collect();
        api.free(set.items);
        numbers
    };
    Vec<RangeBounds> => 1, |[slot, _], api| {
        let list: Slice<Pair<u64, u64>> = slot.get();
        take_and_free::<List<RangeBounds>, _>(list, list.items, api).into()
    };
    Time, Interval => 1, |[slot, _], api| {
        let time: CTime = slot.get();
        take_and_free::<Self, _>(&time, time.custom.items, api)
    };
    Option<Time> => 2, |[defined, slot], api| defined.get::<bool>().then(|| {
        let time: CTime = slot.get();
        take_and_free::<Time, _>(&time, time.custom.items, api)
    });
}
