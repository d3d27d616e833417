// Time management (clause 8).

#include "hla13/ambassador/session.h"

namespace partita {
namespace {

void assign(RTI::FedTime& time, const partita_time& output) {
  const Session::Given<void> given(output.custom.data);
  time = *decodeTime(output);
}

// A bound that is undefined is infinite.
void queryBound(const Session& session, decltype(partita_query_galt) query, RTI::FedTime& time) {
  bool isDefined = false;
  const partita_time output = session.get(query, &isDefined);
  if (isDefined) {
    assign(time, output);
  } else {
    time.setPositiveInfinity();
  }
}

}  // namespace
}  // namespace partita

using namespace partita;

void RTI::RTIambassador::enableTimeRegulation(const FedTime& time, const FedTime& lookahead) {
  privateData->call(partita_enable_time_regulation_at, time, lookahead);
}

void RTI::RTIambassador::disableTimeRegulation() { privateData->call(partita_disable_time_regulation); }

void RTI::RTIambassador::enableTimeConstrained() { privateData->call(partita_enable_time_constrained); }

void RTI::RTIambassador::disableTimeConstrained() { privateData->call(partita_disable_time_constrained); }

void RTI::RTIambassador::timeAdvanceRequest(const FedTime& time) {
  privateData->call(partita_time_advance_request, time);
}

void RTI::RTIambassador::timeAdvanceRequestAvailable(const FedTime& time) {
  privateData->call(partita_time_advance_request_available, time);
}

void RTI::RTIambassador::nextEventRequest(const FedTime& time) {
  privateData->call(partita_next_message_request, time);
}

void RTI::RTIambassador::nextEventRequestAvailable(const FedTime& time) {
  privateData->call(partita_next_message_request_available, time);
}

void RTI::RTIambassador::flushQueueRequest(const FedTime& time) {
  privateData->call(partita_flush_queue_request, time);
}

void RTI::RTIambassador::enableAsynchronousDelivery() {
  privateData->call(partita_enable_asynchronous_delivery);
}

void RTI::RTIambassador::disableAsynchronousDelivery() {
  privateData->call(partita_disable_asynchronous_delivery);
}

void RTI::RTIambassador::queryLBTS(FedTime& time) { queryBound(*privateData, partita_query_galt, time); }

void RTI::RTIambassador::queryFederateTime(FedTime& time) {
  assign(time, privateData->get(partita_query_logical_time));
}

void RTI::RTIambassador::queryMinNextEventTime(FedTime& time) {
  queryBound(*privateData, partita_query_lits, time);
}

void RTI::RTIambassador::modifyLookahead(const FedTime& lookahead) {
  privateData->call(partita_modify_lookahead, lookahead);
}

void RTI::RTIambassador::queryLookahead(FedTime& time) {
  assign(time, privateData->get(partita_query_lookahead));
}

void RTI::RTIambassador::retract(EventRetractionHandle handle) { privateData->retract(handle); }

void RTI::RTIambassador::changeAttributeOrderType(ObjectHandle object, const AttributeHandleSet& attributes,
                                                  OrderingHandle type) {
  privateData->call(partita_change_attribute_order_type, object, attributes, type);
}

void RTI::RTIambassador::changeInteractionOrderType(InteractionClassHandle interactionClass,
                                                    OrderingHandle type) {
  privateData->call(partita_change_interaction_order_type, interactionClass, type);
}
