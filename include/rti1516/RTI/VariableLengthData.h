// IEEE 1516.1-2000 C++ API (SISO-STD-004.1), as implemented by Partita. See NOTICE.

#ifndef RTI_VariableLengthData_h
#define RTI_VariableLengthData_h

#include <RTI/SpecificConfig.h>

namespace rti1516 {

class VariableLengthDataImplementation;

// A run of bytes, owned or borrowed. A copy always owns its bytes.
class RTI_EXPORT VariableLengthData {
 public:
  VariableLengthData();
  VariableLengthData(const void* inData, unsigned long inSize);
  VariableLengthData(const VariableLengthData& rhs);
  ~VariableLengthData();

  VariableLengthData& operator=(const VariableLengthData& rhs);
  const void* data() const;
  unsigned long size() const;

  // Copies the bytes.
  void setData(const void* inData, unsigned long inSize);

  // Borrows the bytes, which must stay valid while this object refers to them.
  void setDataPointer(void* inData, unsigned long inSize);

  // Owns the bytes from now on, and frees them with delete[].
  void takeDataPointer(void* inData, unsigned long inSize);

 private:
  friend class VariableLengthDataFriend;

  VariableLengthDataImplementation* _impl;
};

}  // namespace rti1516

#endif  // RTI_VariableLengthData_h
