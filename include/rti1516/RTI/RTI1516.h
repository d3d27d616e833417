// IEEE 1516.1-2000 C++ API (SISO-STD-004.1), as implemented by Partita. See NOTICE.

#ifndef RTI_1516_h
#define RTI_1516_h

#include <RTI/Enums.h>
#include <RTI/Exception.h>
#include <RTI/FederateAmbassador.h>
#include <RTI/Handle.h>
#include <RTI/LogicalTime.h>
#include <RTI/LogicalTimeFactory.h>
#include <RTI/LogicalTimeInterval.h>
#include <RTI/RTIambassador.h>
#include <RTI/RTIambassadorFactory.h>
#include <RTI/RangeBounds.h>
#include <RTI/SpecificConfig.h>
#include <RTI/Typedefs.h>
#include <RTI/VariableLengthData.h>

#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#define HLA_SPECIFICATION_NAME "1516"
#define HLA_API_MAJOR_VERSION 2
#define HLA_API_MINOR_VERSION 0

namespace rti1516 {

RTI_EXPORT std::wstring RTIname();

RTI_EXPORT std::wstring RTIversion();

}  // namespace rti1516

#endif  // RTI_1516_h
