// IEEE 1516.1-2010 C++ API, as implemented by Partita. See NOTICE.

#ifndef RTI_VariableLengthData_h
#define RTI_VariableLengthData_h

#include <RTI/SpecificConfig.h>

#include <stddef.h>

namespace rti1516e {

class VariableLengthDataImplementation;

typedef void (*VariableLengthDataDeleteFunction)(void*);

// A run of bytes, owned or borrowed. A copy always owns its bytes.
class RTI_EXPORT VariableLengthData {
 public:
  VariableLengthData();
  VariableLengthData(const void* inData, size_t inSize);
  VariableLengthData(const VariableLengthData& rhs);
  ~VariableLengthData();

  VariableLengthData& operator=(const VariableLengthData& rhs);
  const void* data() const;
  size_t size() const;

  // Copies the bytes.
  void setData(const void* inData, size_t inSize);

  // Borrows the bytes, which must stay valid while this object refers to them.
  void setDataPointer(void* inData, size_t inSize);

  // Owns the bytes from now on, and frees them with `func`, or with delete[] if that is null.
  void takeDataPointer(void* inData, size_t inSize, VariableLengthDataDeleteFunction func = 0);

 private:
  friend class VariableLengthDataFriend;

  VariableLengthDataImplementation* _impl;
};

}  // namespace rti1516e

#endif  // RTI_VariableLengthData_h
