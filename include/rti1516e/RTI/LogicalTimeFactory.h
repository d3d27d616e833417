// IEEE 1516.1-2010 C++ API, as implemented by Partita. See NOTICE.

#ifndef RTI_LogicalTimeFactory_h
#define RTI_LogicalTimeFactory_h

#include <RTI/Exception.h>
#include <RTI/SpecificConfig.h>

#include <memory>
#include <string>

namespace rti1516e {

class LogicalTime;
class LogicalTimeInterval;
class VariableLengthData;

// Makes and decodes the times and intervals of one implementation.
class RTI_EXPORT LogicalTimeFactory {
 public:
  virtual ~LogicalTimeFactory() = 0;

  virtual PARTITA_OWNED(LogicalTime) makeInitial() = 0;
  virtual PARTITA_OWNED(LogicalTime) makeFinal() = 0;
  virtual PARTITA_OWNED(LogicalTimeInterval) makeZero() = 0;
  virtual PARTITA_OWNED(LogicalTimeInterval) makeEpsilon() = 0;
  virtual PARTITA_OWNED(LogicalTime) decodeLogicalTime(const VariableLengthData& encodedLogicalTime) = 0;
  virtual PARTITA_OWNED(LogicalTime) decodeLogicalTime(void* buffer, size_t bufferSize) = 0;
  virtual PARTITA_OWNED(LogicalTimeInterval)
      decodeLogicalTimeInterval(const VariableLengthData& encodedValue) = 0;
  virtual PARTITA_OWNED(LogicalTimeInterval) decodeLogicalTimeInterval(void* buffer, size_t bufferSize) = 0;
  virtual std::wstring getName() const = 0;
};

// Knows the two standard time types. An empty name means HLAfloat64Time; any other unknown name
// gives null.
class RTI_EXPORT HLAlogicalTimeFactoryFactory {
 public:
  static PARTITA_OWNED(LogicalTimeFactory) makeLogicalTimeFactory(const std::wstring& implementationName);
};

// Lives in libfedtime, which a federate may replace to supply time types of its own.
class RTI_EXPORT_FEDTIME LogicalTimeFactoryFactory {
 public:
  static PARTITA_OWNED(LogicalTimeFactory) makeLogicalTimeFactory(const std::wstring& implementationName);
};

}  // namespace rti1516e

#endif  // RTI_LogicalTimeFactory_h
