#include "hla13/ambassador/sets.h"

void partita::throwBadIndex(std::size_t index, std::size_t size) {
  const std::string reason =
      "the index is " + std::to_string(index) + ", and the size " + std::to_string(size);
  throw RTI::ArrayIndexOutOfBounds(reason.c_str());
}

RTI::AttributeHandleValuePairSet* RTI::AttributeSetFactory::create(ULong) {
  return new partita::AttributeValues;
}
RTI::ParameterHandleValuePairSet* RTI::ParameterSetFactory::create(ULong) {
  return new partita::ParameterValues;
}
RTI::AttributeHandleSet* RTI::AttributeHandleSetFactory::create(ULong) { return new partita::AttributeSet; }

RTI::FederateHandleSet* RTI::FederateHandleSetFactory::create(ULong) {
  return new partita::HandleSet<FederateHandleSet, ArrayIndexOutOfBounds>;
}
