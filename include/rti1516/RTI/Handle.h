// IEEE 1516.1-2000 C++ API (SISO-STD-004.1), as implemented by Partita. See NOTICE.

#ifndef RTI_Handle_h
#define RTI_Handle_h

#include <RTI/Exception.h>
#include <RTI/SpecificConfig.h>
#include <RTI/VariableLengthData.h>

#include <iosfwd>
#include <string>

namespace rti1516 {

// A handle is a small value that is cheap to copy. A default one is invalid.
#define DEFINE_HANDLE_CLASS(Name)                                       \
  class Name##Implementation;                                           \
                                                                        \
  class RTI_EXPORT Name {                                               \
   public:                                                              \
    Name();                                                             \
    ~Name();                                                            \
    Name(const Name& rhs);                                              \
    Name& operator=(const Name& rhs);                                   \
    bool isValid() const;                                               \
    bool operator==(const Name& rhs) const;                             \
    bool operator!=(const Name& rhs) const;                             \
    bool operator<(const Name& rhs) const;                              \
    VariableLengthData encode() const;                                  \
    unsigned long encode(void* buffer, unsigned long bufferSize) const; \
    unsigned long encodedLength() const;                                \
    std::wstring toString() const;                                      \
                                                                        \
   protected:                                                           \
    friend class Name##Friend;                                          \
    const Name##Implementation* getImplementation() const;              \
    Name##Implementation* getImplementation();                          \
    explicit Name(Name##Implementation* impl);                          \
    explicit Name(const VariableLengthData& encodedValue);              \
                                                                        \
    Name##Implementation* _impl;                                        \
  };                                                                    \
                                                                        \
  RTI_EXPORT std::wostream& operator<<(std::wostream& stream, const Name& value);

// clang-format off
#define PARTITA_HANDLES(X) \
  X(FederateHandle) \
  X(ObjectClassHandle) \
  X(InteractionClassHandle) \
  X(ObjectInstanceHandle) \
  X(AttributeHandle) \
  X(ParameterHandle) \
  X(DimensionHandle) \
  X(MessageRetractionHandle) \
  X(RegionHandle)
// clang-format on

PARTITA_HANDLES(DEFINE_HANDLE_CLASS)

}  // namespace rti1516

#endif  // RTI_Handle_h
