// The least that shows a build to have found one edition's headers and libraries.

#ifndef NAMESPACE
#define NAMESPACE rti1516e
#endif

#if __has_include(<RTI/RTI1516.h>)

#include <RTI/RTI1516.h>

int main() { return NAMESPACE::VariableLengthData("four", 4).size() == 4 ? 0 : 1; }

#else

#include <RTI.hh>

int main() {
  const NAMESPACE::AttributeHandleSet* set = NAMESPACE::AttributeHandleSetFactory::create(1);
  const bool isEmpty = set->size() == 0;
  delete set;
  return isEmpty ? 0 : 1;
}

#endif
