#pragma once

#include "ambassador/services/ownership.h"

namespace partita {

// Time management (clause 8).
class TimeServices : public OwnershipServices {
 public:
  void enableTimeRegulation(const LogicalTimeInterval& lookahead) override {
    call(partita_enable_time_regulation, lookahead);
  }
  void disableTimeRegulation() override { call(partita_disable_time_regulation); }
  void enableTimeConstrained() override { call(partita_enable_time_constrained); }
  void disableTimeConstrained() override { call(partita_disable_time_constrained); }
  void timeAdvanceRequest(const LogicalTime& time) override { call(partita_time_advance_request, time); }
  void timeAdvanceRequestAvailable(const LogicalTime& time) override {
    call(partita_time_advance_request_available, time);
  }
  void nextMessageRequest(const LogicalTime& time) override { call(partita_next_message_request, time); }
  void nextMessageRequestAvailable(const LogicalTime& time) override {
    call(partita_next_message_request_available, time);
  }
  void flushQueueRequest(const LogicalTime& time) override { call(partita_flush_queue_request, time); }
  void enableAsynchronousDelivery() override { call(partita_enable_asynchronous_delivery); }
  void disableAsynchronousDelivery() override { call(partita_disable_asynchronous_delivery); }
  bool queryGALT(LogicalTime& time) override { return queryIfDefined(partita_query_galt, time); }
  void queryLogicalTime(LogicalTime& time) override { query(partita_query_logical_time, time); }
  bool queryLITS(LogicalTime& time) override { return queryIfDefined(partita_query_lits, time); }
  void modifyLookahead(const LogicalTimeInterval& lookahead) override {
    call(partita_modify_lookahead, lookahead);
  }
  void queryLookahead(LogicalTimeInterval& interval) override { query(partita_query_lookahead, interval); }
  void retract(In<MessageRetractionHandle> retraction) override { call(partita_retract, retraction); }
  void changeAttributeOrderType(In<ObjectInstanceHandle> object, const AttributeHandleSet& attributes,
                                OrderType orderType) override {
    call(partita_change_attribute_order_type, object, attributes, orderType);
  }
  void changeInteractionOrderType(In<InteractionClassHandle> interactionClass, OrderType orderType) override {
    call(partita_change_interaction_order_type, interactionClass, orderType);
  }

#if PARTITA_EDITION >= 2025
  void changeDefaultAttributeOrderType(In<ObjectClassHandle> objectClass,
                                       const AttributeHandleSet& attributes, OrderType orderType) override {
    call(partita_change_default_attribute_order_type, objectClass, attributes, orderType);
  }
#endif

 private:
  template <class Service, class Base>
  void query(Service service, Base& target) {
    partita_time output{};
    call(service, &output);
    assign(target, output);
  }

  template <class Service>
  bool queryIfDefined(Service service, LogicalTime& target) {
    bool defined = false;
    partita_time output{};
    call(service, &defined, &output);
    if (defined) {
      assign(target, output);
    }
    return defined;
  }
};

}  // namespace partita
