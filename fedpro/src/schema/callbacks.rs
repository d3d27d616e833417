//! The members of `CallbackRequest`.

use partita::protocol::*;

use super::table::*;

pub(super) const LAST: u32 = 62;

table! {
    Callback:
    1 ConnectionLost(description);
    2 ReportFederationExecutions(executions);
    3 ReportFederationExecutionMembers(federation, members);
    4 ReportFederationExecutionDoesNotExist(federation);
    5 FederateResigned(reason);
    6 SynchronizationPointRegistrationSucceeded(label);
    7 SynchronizationPointRegistrationFailed(label, reason);
    8 AnnounceSynchronizationPoint(label, tag);
    9 FederationSynchronized(label, failed);
    10 InitiateFederateSave(label) { time: None };
    11 InitiateFederateSave(label, time);
    12 FederationSaved();
    13 FederationNotSaved(reason);
    14 FederationSaveStatusResponse(statuses);
    15 RequestFederationRestoreSucceeded(label);
    16 RequestFederationRestoreFailed(label);
    17 FederationRestoreBegun();
    18 InitiateFederateRestore(label, name, federate);
    19 FederationRestored();
    20 FederationNotRestored(reason);
    21 FederationRestoreStatusResponse(statuses);
    22 StartRegistrationForObjectClass(class);
    23 StopRegistrationForObjectClass(class);
    24 TurnInteractionsOn(class);
    25 TurnInteractionsOff(class);
    26 ObjectInstanceNameReservationSucceeded(name);
    27 ObjectInstanceNameReservationFailed(name);
    28 MultipleObjectInstanceNameReservationSucceeded(names);
    29 MultipleObjectInstanceNameReservationFailed(names);
    30 DiscoverObjectInstance(object, class, name, producer);
    31 ReflectAttributeValues(object, values, tag) receipt(transportation, producer, regions where time: None);
    32 ReflectAttributeValues(object, values, tag)
        receipt(transportation, producer, regions, time, sent_order, received_order, retraction);
    33 ReceiveInteraction(class, values, tag) receipt(transportation, producer, regions where time: None);
    34 ReceiveInteraction(class, values, tag)
        receipt(transportation, producer, regions, time, sent_order, received_order, retraction);
    35 ReceiveDirectedInteraction(class, object, values, tag) receipt(transportation, producer where time: None);
    36 ReceiveDirectedInteraction(class, object, values, tag)
        receipt(transportation, producer, time, sent_order, received_order, retraction);
    37 RemoveObjectInstance(object, tag) receipt(producer where time: None);
    38 RemoveObjectInstance(object, tag) receipt(producer, time, sent_order, received_order, retraction);
    39 AttributesInScope(object, attributes);
    40 AttributesOutOfScope(object, attributes);
    41 ProvideAttributeValueUpdate(object, attributes, tag);
    42 TurnUpdatesOnForObjectInstance(object, attributes) { update_rate: None };
    43 TurnUpdatesOnForObjectInstance(object, attributes, update_rate);
    44 TurnUpdatesOffForObjectInstance(object, attributes);
    45 ConfirmAttributeTransportationTypeChange(object, attributes, transportation);
    46 ReportAttributeTransportationType(object, attribute, transportation);
    47 ConfirmInteractionTransportationTypeChange(class, transportation);
    48 ReportInteractionTransportationType(federate, class, transportation);
    49 RequestAttributeOwnershipAssumption(object, attributes, tag);
    50 RequestDivestitureConfirmation(object, attributes, tag);
    51 AttributeOwnershipAcquisitionNotification(object, attributes, tag);
    52 AttributeOwnershipUnavailable(object, attributes, tag);
    53 RequestAttributeOwnershipRelease(object, attributes, tag);
    54 ConfirmAttributeOwnershipAcquisitionCancellation(object, attributes);
    55 InformAttributeOwnership(object, attributes, owner);
    56 AttributeIsNotOwned(object, attributes);
    57 AttributeIsOwnedByRti(object, attributes);
    58 TimeRegulationEnabled(time);
    59 TimeConstrainedEnabled(time);
    60 FlushQueueGrant(time, optimistic_time);
    61 TimeAdvanceGrant(time);
    62 RequestRetraction(retraction);
}
