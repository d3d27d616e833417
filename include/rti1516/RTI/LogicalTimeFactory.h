// IEEE 1516.1-2000 C++ API (SISO-STD-004.1), as implemented by Partita. See NOTICE.

#ifndef RTI_LogicalTimeFactory_h
#define RTI_LogicalTimeFactory_h

#include <RTI/Exception.h>
#include <RTI/SpecificConfig.h>

#include <memory>
#include <string>

namespace rti1516 {

class LogicalTime;
class LogicalTimeInterval;

// Makes the times and intervals of one implementation.
class RTI_EXPORT LogicalTimeFactory {
 public:
  virtual ~LogicalTimeFactory() = 0;

  // The initial time, and the interval of zero.
  virtual PARTITA_OWNED(LogicalTime) makeLogicalTime() = 0;
  virtual PARTITA_OWNED(LogicalTimeInterval) makeLogicalTimeInterval() = 0;
};

// Lives in libfedtime, which a federate may replace to supply time types of its own. An empty name means the
// default one; an unknown name gives null.
class RTI_EXPORT_FEDTIME LogicalTimeFactoryFactory {
 public:
  static PARTITA_OWNED(LogicalTimeFactory) makeLogicalTimeFactory(const std::wstring& implementationName);
};

}  // namespace rti1516

#endif  // RTI_LogicalTimeFactory_h
