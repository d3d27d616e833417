//! From a field of a callback to a C argument.

use std::ffi::c_char;
use std::ptr;

use partita::*;
use smallvec::SmallVec;

use crate::argument::INLINE_VALUES;
use crate::constants::*;
use crate::types::*;

pub(crate) trait Lend {
    /// What the argument points to, where that is not the field itself. It lives on the stack.
    type Room: Default;
    type Lent;

    /// The result is valid while `self` and `room` stay where they are.
    fn lend(&self, room: &mut Self::Room) -> Self::Lent;
}

pub(crate) type TextRoom = SmallVec<[u8; 128]>;

/// Adds C's zero byte. One within the text, which only another language can send, becomes U+FFFD.
pub(crate) fn terminate<'a>(text: &str, room: &'a mut TextRoom) -> &'a [u8] {
    if text.contains('\0') {
        room.extend_from_slice(text.replace('\0', "\u{fffd}").as_bytes());
    } else {
        room.extend_from_slice(text.as_bytes());
    }
    room.push(0);
    room
}

/// Each text gets a block that does not move when `room` grows.
fn keep(text: &str, room: &mut Vec<Vec<u8>>) -> *const c_char {
    room.push(terminate(text, &mut TextRoom::new()).to_vec());
    room[room.len() - 1].as_ptr().cast()
}

#[inline]
pub(crate) fn borrow_time(time: &Time) -> partita_time {
    let custom = partita_bytes { data: ptr::null(), size: 0 };
    let zero = partita_time { kind: PARTITA_TIME_CUSTOM, integer64: 0, float64: 0.0, custom };
    match time {
        &Time::Integer(integer64) => partita_time { kind: PARTITA_TIME_INTEGER64, integer64, ..zero },
        &Time::Float(float64) => partita_time { kind: PARTITA_TIME_FLOAT64, float64, ..zero },
        Time::Custom(value) => partita_time { custom: Tag::from(value.bytes()).lend(&mut ()), ..zero },
    }
}

macro_rules! lend {
    ($($($from:ty),+ => $lent:ty, $room:ty: |$value:ident, $place:pat_param| $body:expr;)*) => {$($(
        impl Lend for $from {
            type Room = $room;
            type Lent = $lent;

            #[inline]
            fn lend(&self, $place: &mut Self::Room) -> Self::Lent {
                let $value = self;
                $body
            }
        }
    )+)*};
}

/// Fills `$room` with an item for each of `$source`, and makes the list.
macro_rules! list {
    ($room:expr, $source:expr, $item:expr) => {{
        $room.extend($source.iter().map($item));
        Self::Lent { items: $room.as_ptr(), count: $room.len() }
    }};
}

type Texts<T> = (Vec<T>, Vec<Vec<u8>>);

#[derive(Default)]
pub(crate) struct ReceiptRoom {
    receipt: Option<partita_receipt>,
    time: Option<partita_time>,
    regions: Option<partita_region_set>,
    handles: SmallVec<[partita_region_handle; 8]>,
}

lend! {
    FederateHandle, ObjectClassHandle, AttributeHandle, InteractionClassHandle, ObjectInstanceHandle,
        TransportationTypeHandle => u32, (): |handle, _| handle.0;
    MessageRetractionHandle => u64, (): |handle, _| handle.0;
    Option<FederateHandle> => u32, (): |handle, _| handle.unwrap_or_default().0;
    SynchronizationPointFailureReason, SaveFailureReason, RestoreFailureReason => u32, ():
        |reason, _| *reason as u32;

    Tag<'_> => partita_bytes, (): |tag, _| partita_bytes { data: tag.as_ptr().cast(), size: tag.len() };
    Text<'_> => *const c_char, TextRoom: |text, room| terminate(text, room).as_ptr().cast();
    Option<String> => *const c_char, TextRoom: |text, room|
        text.as_ref().map_or(ptr::null(), |text| terminate(text, room).as_ptr().cast());
    Time => *const partita_time, Option<partita_time>: |time, room| room.insert(borrow_time(time));
    Option<Time> => *const partita_time, Option<partita_time>: |time, room|
        time.as_ref().map_or(ptr::null(), |time| time.lend(room));

    List<'_, FederateHandle> => partita_federate_set, (): |set, _|
        partita_federate_set { items: set.as_ptr().cast(), count: set.len() };
    List<'_, AttributeHandle> => partita_attribute_set, (): |set, _|
        partita_attribute_set { items: set.as_ptr().cast(), count: set.len() };
    Values<'_, AttributeHandle>, Values<'_, ParameterHandle> => partita_values,
        SmallVec<[partita_value; INLINE_VALUES]>: |values, room| list!(room, values, |(handle, value)| {
            partita_value { handle: handle.0, data: value.as_ptr().cast(), size: value.len() }
        });
    List<'_, String> => partita_name_set, Texts<*const c_char>: |names, (items, texts)|
        list!(items, names, |name| keep(name, texts));
    List<'_, FederationExecutionInformation> => partita_execution_list, Texts<partita_execution>:
        |executions, (items, texts)| list!(items, executions, |execution| partita_execution {
            name: keep(&execution.name, texts),
            time_implementation: keep(&execution.time_implementation, texts),
        });
    List<'_, FederationExecutionMember> => partita_member_list, Texts<partita_member>:
        |members, (items, texts)| list!(items, members, |member| partita_member {
            name: keep(&member.name, texts),
            federate_type: keep(&member.federate_type, texts),
        });
    List<'_, FederateSaveStatus> => partita_save_status_list, Vec<partita_federate_save_status>:
        |rows, items| list!(items, rows, |row| partita_federate_save_status {
            federate: row.federate.0,
            status: row.status as u32,
        });
    List<'_, FederateRestoreStatus> => partita_restore_status_list, Vec<partita_federate_restore_status>:
        |rows, items| list!(items, rows, |row| partita_federate_restore_status {
            pre_restore: row.pre_restore.0,
            post_restore: row.post_restore.0,
            status: row.status as u32,
        });

    Receipt<'_> => *const partita_receipt, ReceiptRoom: |receipt, room| room.receipt.insert(partita_receipt {
        producer: receipt.producer.unwrap_or_default().0,
        transportation: receipt.transportation.0,
        sent_order: receipt.sent_order as u32,
        received_order: receipt.received_order as u32,
        time: receipt.time.lend(&mut room.time),
        retraction: receipt.retraction.unwrap_or_default().0,
        regions: receipt.regions.as_ref().map_or(ptr::null(), |regions| {
            room.handles.extend(regions.iter().map(|region| region.handle.0));
            room.regions.insert(partita_region_set { items: room.handles.as_ptr(), count: regions.len() })
        }),
    });
}
