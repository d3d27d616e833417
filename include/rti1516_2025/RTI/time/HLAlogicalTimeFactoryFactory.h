// IEEE 1516.1-2025 C++ API, as implemented by Partita. See NOTICE.

#pragma once

#include <RTI/Exception.h>
#include <RTI/SpecificConfig.h>
#include <RTI/time/LogicalTimeFactory.h>

#include <memory>
#include <string>

namespace rti1516_2025 {

class LogicalTime;
class LogicalTimeInterval;
class VariableLengthData;

// Knows the two standard time types. An empty name means HLAfloat64Time; any other unknown name
// gives null.
class RTI_EXPORT HLAlogicalTimeFactoryFactory {
 public:
  static std::unique_ptr<LogicalTimeFactory> makeLogicalTimeFactory(const std::wstring& implementationName);
};

}  // namespace rti1516_2025
