//! What passes between a workload and a driver. cbindgen makes `orders.h` of this file, and `Role.java`
//! repeats its enumerations and offsets.

use std::ffi::c_char;

/// A driver keeps lists of groups, interactions, objects and regions, which start empty at `Connect`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum Service {
    /// To the address `text`.
    Connect,
    ConnectImmediate,
    Disconnect,
    /// Adds the file `text` to those that `Create` loads.
    Module,
    /// The federation `text`, with 64-bit floating-point time.
    Create,
    Join,
    /// Deleting objects, and then divesting.
    Resign,
    /// Returns after a callback, or within 0.1 s.
    Evoke,
    /// Delivers callbacks for `time` seconds, and for up to 10 ms more while they keep coming.
    EvokeMany,
    /// Adds a group: the object class `text`, with no attribute yet.
    Group,
    /// Adds the attribute `text`, whose values have `size` bytes, to the last group.
    Attribute,
    Interaction,
    Parameter,
    PublishGroup,
    /// At the update rate `text`, unless that is empty.
    SubscribeGroup,
    PublishInteraction,
    SubscribeInteraction,
    /// Adds an object, as a discovery does.
    Register,
    /// Every attribute of the group. Each value starts with as much of `stamp` as fits, little-endian.
    Update,
    Send,
    Delete,
    /// Asks for the group's attributes of every object.
    RequestValues,
    Constrain,
    /// With the lookahead `time`.
    Regulate,
    Advance,
    NextMessage,
    Acquire,
    Release,
    EnableScopeAdvisories,
    /// Adds a region with the dimensions X and Y.
    CreateRegion,
    /// To the square at `x` and `y` whose side is `size`, and commits it.
    MoveRegion,
    Associate,
    SubscribeRegion,
    /// With the label `text`.
    RequestSave,
    /// Begins and completes this federate's save.
    Save,
    RequestRestore,
    Restore,
    PublishDirected,
    /// Universally.
    SubscribeDirected,
    SendDirected,
    /// Builds the data element numbered `object`, of this `size`. It tells of its encoding, after a round trip.
    Element,
    /// That element, `stamp` times.
    Encode,
    Decode,
    BuildAndEncode,
}

#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Order {
    pub service: Service,
    pub group: u32,
    pub interaction: u32,
    pub object: u32,
    pub region: u32,
    pub size: u32,
    pub x: u32,
    pub y: u32,
    pub stamp: u64,
    /// Zero for a message with no timestamp.
    pub time: f64,
    /// ASCII, unless it is a path.
    pub text: *const c_char,
    /// Another message follows at once, so a client that pipelines may hold this one.
    pub is_in_burst: bool,
}

impl Default for Order {
    fn default() -> Self {
        Service::Evoke.order()
    }
}

impl Service {
    #[inline]
    pub(crate) fn order(self) -> Order {
        Order {
            service: self,
            group: 0,
            interaction: 0,
            object: 0,
            region: 0,
            size: 0,
            x: 0,
            y: 0,
            stamp: 0,
            time: 0.0,
            text: c"".as_ptr(),
            is_in_burst: false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::FromRepr, strum::EnumCount)]
#[repr(u32)]
pub enum Event {
    /// A reflection or an interaction: the stamp in its values of 8 bytes or more, the size of all its values, and
    /// its time if it came in timestamp order.
    Message,
    Discovery,
    Removal,
    /// Time regulation or constraint.
    Enabled,
    /// With its time.
    Grant,
    ReleaseRequest,
    Acquisition,
    InScope,
    OutOfScope,
    /// Of a save or a restore.
    Initiation,
    Completion,
    /// With the sum of each byte times its position from 1, and the size.
    Encoding,
}
