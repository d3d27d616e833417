//! Arguments as service reports show them (1516.1-2025, 11.5.1).

use std::borrow::Cow;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Value, json};

use super::*;

/// Of a value or a tag, only so much is shown.
const BINARY_BYTES: usize = 1 << 20;

pub(super) trait Depict {
    /// Its `HLAargumentType`.
    const KIND: u32;

    fn depict(&self) -> Value;
}

/// What a set can hold.
trait Element: Depict {
    /// The set's `HLAargumentType`.
    const SET: u32;
}

/// What values go by.
trait Key: Copy + From<u32> + Into<u32> {
    /// The map's `HLAargumentType`.
    const MAP: u32;
}

macro_rules! depictions {
    ($($type:ty = $kind:literal $(in $set:literal)?, |$it:ident| $value:expr;)*) => {$(
        impl Depict for $type {
            const KIND: u32 = $kind;

            fn depict(&self) -> Value {
                let $it = self;
                $value.into()
            }
        }

        $(impl Element for $type {
            const SET: u32 = $set;
        })?
    )*};
}

depictions! {
    AttributeHandle = 0 in 1, |it| it.to_string();
    AttributeRegions = 3 in 4, |it| json!({
        "attributeHandleSet": it.attributes.depict(),
        "regionHandleSet": it.regions.depict(),
    });
    bool = 6, |it| *it;
    DimensionHandle = 10 in 11, |it| it.to_string();
    FederateHandle = 15 in 18, |it| it.to_string();
    FederateSaveStatus = 16 in 17, |it| json!({ "handle": it.federate.depict(), "status": it.status.depict() });
    FederateRestoreStatus = 19 in 20, |it| json!({
        "preRestoreHandle": it.pre_restore.depict(),
        "postRestoreHandle": it.post_restore.depict(),
        "status": it.status.depict(),
    });
    FederationExecutionInformation = 21 in 22, |it| json!({
        "federationExecutionName": it.name,
        "logicalTimeImplementationName": it.time_implementation,
    });
    FederationExecutionMember = 23 in 24, |it| json!({ "federateName": it.name, "federateType": it.federate_type });
    Module = 25 in 26, |it| it.designator.as_str();
    InteractionClassHandle = 27 in 28, |it| it.to_string();
    Time = 31, |it| it.to_string();
    Interval = 32, |it| it.to_string();
    MessageRetractionHandle = 33, |it| it.to_string();
    u64 = 35, |it| *it;
    f64 = 35, |it| *it;
    ObjectClassHandle = 36, |it| it.to_string();
    ObjectInstanceHandle = 37, |it| it.to_string();
    OrderType = 38, |it| ["RECEIVE", "TIMESTAMP"][*it as usize - 1];
    ParameterHandle = 39, |it| it.to_string();
    RangeBounds = 41 in 41, |it| json!({ "lower": it.lower, "upper": it.upper });
    RegionHandle = 42 in 43, |it| it.to_string();
    ConveyedRegion = 42 in 43, |it| it.handle.to_string();
    ResignAction = 44, |it| [
        "UNCONDITIONALLY_DIVEST_ATTRIBUTES",
        "DELETE_OBJECTS",
        "CANCEL_PENDING_OWNERSHIP_ACQUISITIONS",
        "DELETE_OBJECTS_THEN_DIVEST",
        "CANCEL_THEN_DELETE_THEN_DIVEST",
        "NO_ACTION",
    ][*it as usize];
    RestoreFailureReason = 45, |it| [
        "RTI_UNABLE_TO_RESTORE",
        "FEDERATE_REPORTED_FAILURE_DURING_RESTORE",
        "FEDERATE_RESIGNED_DURING_RESTORE",
        "RTI_DETECTED_FAILURE_DURING_RESTORE",
        "RESTORE_ABORTED",
    ][*it as usize];
    RestoreStatus = 46, |it| [
        "NO_RESTORE_IN_PROGRESS",
        "FEDERATE_RESTORE_REQUEST_PENDING",
        "FEDERATE_WAITING_FOR_RESTORE_TO_BEGIN",
        "FEDERATE_PREPARED_TO_RESTORE",
        "FEDERATE_RESTORING",
        "FEDERATE_WAITING_FOR_FEDERATION_TO_RESTORE",
    ][*it as usize];
    SaveFailureReason = 48, |it| [
        "RTI_UNABLE_TO_SAVE",
        "FEDERATE_REPORTED_FAILURE_DURING_SAVE",
        "FEDERATE_RESIGNED_DURING_SAVE",
        "RTI_DETECTED_FAILURE_DURING_SAVE",
        "SAVE_TIME_CANNOT_BE_HONORED",
        "SAVE_ABORTED",
    ][*it as usize];
    SaveStatus = 49, |it| [
        "NO_SAVE_IN_PROGRESS",
        "FEDERATE_INSTRUCTED_TO_SAVE",
        "FEDERATE_SAVING",
        "FEDERATE_WAITING_FOR_FEDERATION_TO_SAVE",
    ][*it as usize];
    ServiceGroup = 50, |it| [
        "FEDERATION_MANAGEMENT",
        "DECLARATION_MANAGEMENT",
        "OBJECT_MANAGEMENT",
        "OWNERSHIP_MANAGEMENT",
        "TIME_MANAGEMENT",
        "DATA_DISTRIBUTION_MANAGEMENT",
        "SUPPORT_SERVICES",
    ][*it as usize];
    str = 53, |it| it;
    String = 53 in 54, |it| it.as_str();
    Switch = 53, |it| format!("{it:?}");
    SynchronizationPointFailureReason = 56, |it| [
        "SYNCHRONIZATION_POINT_LABEL_NOT_UNIQUE",
        "SYNCHRONIZATION_SET_MEMBER_NOT_JOINED",
    ][*it as usize];
    TransportationTypeHandle = 59, |it| it.to_string();
    [u8] = 60, |it| BASE64_STANDARD.encode(&it[..it.len().min(BINARY_BYTES)]);
}

pub(super) const NULL: u32 = 34;
pub(super) const TIME_QUERY_RETURN: u32 = 58;
pub(super) const RETRACTION_RETURN: u32 = 62;

impl Key for AttributeHandle {
    const MAP: u32 = 2;
}

impl Key for ParameterHandle {
    const MAP: u32 = 40;
}

impl<H: Key> Depict for Values<'_, H> {
    const KIND: u32 = H::MAP;

    fn depict(&self) -> Value {
        self.iter().map(|(handle, value)| (Into::<u32>::into(handle).to_string(), value.depict())).collect()
    }
}

impl<T: Element> Depict for [T] {
    const KIND: u32 = T::SET;

    fn depict(&self) -> Value {
        self.iter().map(T::depict).collect()
    }
}

impl<T: Element> Depict for Vec<T> {
    const KIND: u32 = T::SET;

    fn depict(&self) -> Value {
        self.as_slice().depict()
    }
}

impl<T: Depict + ToOwned + ?Sized> Depict for Cow<'_, T> {
    const KIND: u32 = T::KIND;

    fn depict(&self) -> Value {
        T::depict(self)
    }
}

impl<T: Depict> Depict for Option<T> {
    const KIND: u32 = T::KIND;

    fn depict(&self) -> Value {
        self.as_ref().map_or(Value::Null, T::depict)
    }
}

/// 2010 leaves the form open. This is the one that IVCT's suites parse by default: no quotes, and
/// commas alone between a set's elements and between a map's keys and values.
pub(super) fn plain(value: &Value) -> String {
    let parts: Vec<String> = match value {
        Value::String(text) => return text.clone(),
        Value::Array(elements) => elements.iter().map(plain).collect(),
        Value::Object(pairs) => pairs.iter().flat_map(|(key, value)| [key.clone(), plain(value)]).collect(),
        _ => return value.to_string(),
    };
    format!("{{{}}}", parts.join(", "))
}
