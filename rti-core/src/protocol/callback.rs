//! The services that the RTI invokes at a federate.

use serde::{Deserialize, Serialize};

use super::*;

/// Passes the table of callbacks to a macro, as [`for_each_call`](crate::for_each_call) does for services.
///
/// A row is `$(#[$doc:meta])* $variant:ident { $($field:ident: $type:ty),* $(,)? };`.
#[macro_export]
macro_rules! for_each_callback {
    ($with:ident) => {
        $with! {
            /// Connection Lost (4.4).
            ConnectionLost { description: Text<'a> };
            /// Report Federation Executions (4.8).
            ReportFederationExecutions { executions: List<'a, FederationExecutionInformation> };
            /// Report Federation Execution Members (HLA 4).
            ReportFederationExecutionMembers {
                federation: Text<'a>,
                members: List<'a, FederationExecutionMember>,
            };
            /// Report Federation Execution Does Not Exist (HLA 4).
            ReportFederationExecutionDoesNotExist { federation: Text<'a> };
            /// Federate Resigned (HLA 4). The RTI resigned this federate, which stays connected.
            FederateResigned { reason: Text<'a> };
            /// Synchronization Point Registration Succeeded (4.12).
            SynchronizationPointRegistrationSucceeded { label: Text<'a> };
            /// Synchronization Point Registration Failed (4.12).
            SynchronizationPointRegistrationFailed {
                label: Text<'a>,
                reason: SynchronizationPointFailureReason,
            };
            /// Announce Synchronization Point (4.13).
            AnnounceSynchronizationPoint { label: Text<'a>, tag: Tag<'a> };
            /// Federation Synchronized (4.15).
            FederationSynchronized { label: Text<'a>, failed: List<'a, FederateHandle> };
            /// Initiate Federate Save (4.17).
            InitiateFederateSave { label: Text<'a>, time: Option<Time> };
            /// Federation Saved (4.20).
            FederationSaved {};
            /// Federation Not Saved (4.20).
            FederationNotSaved { reason: SaveFailureReason };
            /// Federation Save Status Response (4.23).
            FederationSaveStatusResponse { statuses: List<'a, FederateSaveStatus> };
            /// Request Federation Restore Succeeded (4.25).
            RequestFederationRestoreSucceeded { label: Text<'a> };
            /// Request Federation Restore Failed (4.25).
            RequestFederationRestoreFailed { label: Text<'a> };
            /// Federation Restore Begun (4.26).
            FederationRestoreBegun {};
            /// Initiate Federate Restore (4.27). The name and handle are those that the federate has
            /// afterwards.
            InitiateFederateRestore { label: Text<'a>, name: Text<'a>, federate: FederateHandle };
            /// Federation Restored (4.29).
            FederationRestored {};
            /// Federation Not Restored (4.29).
            FederationNotRestored { reason: RestoreFailureReason };
            /// Federation Restore Status Response (4.32).
            FederationRestoreStatusResponse { statuses: List<'a, FederateRestoreStatus> };
            /// Start Registration For Object Class (5.10).
            StartRegistrationForObjectClass { class: ObjectClassHandle };
            /// Stop Registration For Object Class (5.11).
            StopRegistrationForObjectClass { class: ObjectClassHandle };
            /// Turn Interactions On (5.12).
            TurnInteractionsOn { class: InteractionClassHandle };
            /// Turn Interactions Off (5.13).
            TurnInteractionsOff { class: InteractionClassHandle };
            /// Object Instance Name Reservation Succeeded (6.3).
            ObjectInstanceNameReservationSucceeded { name: Text<'a> };
            /// Object Instance Name Reservation Failed (6.3).
            ObjectInstanceNameReservationFailed { name: Text<'a> };
            /// Multiple Object Instance Name Reservation Succeeded (6.6).
            MultipleObjectInstanceNameReservationSucceeded { names: List<'a, String> };
            /// Multiple Object Instance Name Reservation Failed (6.6).
            MultipleObjectInstanceNameReservationFailed { names: List<'a, String> };
            /// Discover Object Instance (6.9). `producer` is as in [`Receipt`].
            DiscoverObjectInstance {
                object: ObjectInstanceHandle,
                class: ObjectClassHandle,
                name: Text<'a>,
                producer: Option<FederateHandle>,
            };
            /// Reflect Attribute Values (6.11).
            ReflectAttributeValues {
                object: ObjectInstanceHandle,
                values: Values<'a, AttributeHandle>,
                tag: Tag<'a>,
                receipt: Receipt<'a>,
            };
            /// Receive Interaction (6.13).
            ReceiveInteraction {
                class: InteractionClassHandle,
                values: Values<'a, ParameterHandle>,
                tag: Tag<'a>,
                receipt: Receipt<'a>,
            };
            /// Receive Directed Interaction (HLA 4).
            ReceiveDirectedInteraction {
                class: InteractionClassHandle,
                object: ObjectInstanceHandle,
                values: Values<'a, ParameterHandle>,
                tag: Tag<'a>,
                receipt: Receipt<'a>,
            };
            /// Remove Object Instance (6.15).
            RemoveObjectInstance { object: ObjectInstanceHandle, tag: Tag<'a>, receipt: Receipt<'a> };
            /// Attributes In Scope (6.17).
            AttributesInScope { object: ObjectInstanceHandle, attributes: List<'a, AttributeHandle> };
            /// Attributes Out Of Scope (6.18).
            AttributesOutOfScope { object: ObjectInstanceHandle, attributes: List<'a, AttributeHandle> };
            /// Provide Attribute Value Update (6.20).
            ProvideAttributeValueUpdate {
                object: ObjectInstanceHandle,
                attributes: List<'a, AttributeHandle>,
                tag: Tag<'a>,
            };
            /// Turn Updates On For Object Instance (6.21).
            TurnUpdatesOnForObjectInstance {
                object: ObjectInstanceHandle,
                attributes: List<'a, AttributeHandle>,
                update_rate: Option<String>,
            };
            /// Turn Updates Off For Object Instance (6.22).
            TurnUpdatesOffForObjectInstance {
                object: ObjectInstanceHandle,
                attributes: List<'a, AttributeHandle>,
            };
            /// Confirm Attribute Transportation Type Change (6.24).
            ConfirmAttributeTransportationTypeChange {
                object: ObjectInstanceHandle,
                attributes: List<'a, AttributeHandle>,
                transportation: TransportationTypeHandle,
            };
            /// Report Attribute Transportation Type (6.26).
            ReportAttributeTransportationType {
                object: ObjectInstanceHandle,
                attribute: AttributeHandle,
                transportation: TransportationTypeHandle,
            };
            /// Confirm Interaction Transportation Type Change (6.28).
            ConfirmInteractionTransportationTypeChange {
                class: InteractionClassHandle,
                transportation: TransportationTypeHandle,
            };
            /// Report Interaction Transportation Type (6.30).
            ReportInteractionTransportationType {
                federate: FederateHandle,
                class: InteractionClassHandle,
                transportation: TransportationTypeHandle,
            };
            /// Request Attribute Ownership Assumption (7.4).
            RequestAttributeOwnershipAssumption {
                object: ObjectInstanceHandle,
                attributes: List<'a, AttributeHandle>,
                tag: Tag<'a>,
            };
            /// Request Divestiture Confirmation (7.5). In HLA 1.3 it is Attribute Ownership Divestiture
            /// Notification: the federate no longer owns the attributes, and confirms nothing.
            RequestDivestitureConfirmation {
                object: ObjectInstanceHandle,
                attributes: List<'a, AttributeHandle>,
                tag: Tag<'a>,
            };
            /// Attribute Ownership Acquisition Notification (7.7).
            AttributeOwnershipAcquisitionNotification {
                object: ObjectInstanceHandle,
                attributes: List<'a, AttributeHandle>,
                tag: Tag<'a>,
            };
            /// Attribute Ownership Unavailable (7.10).
            AttributeOwnershipUnavailable {
                object: ObjectInstanceHandle,
                attributes: List<'a, AttributeHandle>,
                tag: Tag<'a>,
            };
            /// Request Attribute Ownership Release (7.11).
            RequestAttributeOwnershipRelease {
                object: ObjectInstanceHandle,
                attributes: List<'a, AttributeHandle>,
                tag: Tag<'a>,
            };
            /// Confirm Attribute Ownership Acquisition Cancellation (7.16).
            ConfirmAttributeOwnershipAcquisitionCancellation {
                object: ObjectInstanceHandle,
                attributes: List<'a, AttributeHandle>,
            };
            /// Inform Attribute Ownership (7.18). Before HLA 4, this and the next two name one attribute.
            InformAttributeOwnership {
                object: ObjectInstanceHandle,
                attributes: List<'a, AttributeHandle>,
                owner: FederateHandle,
            };
            /// Attribute Is Not Owned (7.18).
            AttributeIsNotOwned { object: ObjectInstanceHandle, attributes: List<'a, AttributeHandle> };
            /// Attribute Is Owned By RTI (7.18).
            AttributeIsOwnedByRti { object: ObjectInstanceHandle, attributes: List<'a, AttributeHandle> };
            /// Time Regulation Enabled (8.3).
            TimeRegulationEnabled { time: Time };
            /// Time Constrained Enabled (8.6).
            TimeConstrainedEnabled { time: Time };
            /// Time Advance Grant (8.13).
            TimeAdvanceGrant { time: Time };
            /// Flush Queue Grant (HLA 4). Earlier editions get a time advance grant.
            FlushQueueGrant { time: Time, optimistic_time: Time };
            /// Request Retraction (8.22).
            RequestRetraction { retraction: MessageRetractionHandle };
        }
    };
}

macro_rules! define_callback {
    ($($(#[$doc:meta])* $variant:ident { $($field:ident: $type:ty),* $(,)? };)*) => {
        /// One callback. A federate gets only those that its edition has.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize, strum::IntoStaticStr, strum::VariantNames)]
        pub enum Callback<'a> {
            $($(#[$doc])* $variant { $($field: $type),* },)*
        }

        impl IntoOwned for Callback<'_> {
            type Owned = Callback<'static>;

            fn into_owned(self) -> Callback<'static> {
                match self {
                    $(Self::$variant { $($field),* } => {
                        Callback::$variant { $($field: IntoOwned::into_owned($field)),* }
                    })*
                }
            }
        }
    };
}
for_each_callback!(define_callback);

impl Callback<'_> {
    /// The variant's name.
    pub fn name(&self) -> &'static str {
        self.into()
    }
}
