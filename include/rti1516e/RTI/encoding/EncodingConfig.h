// IEEE 1516.1-2010 C++ API, as implemented by Partita. See NOTICE.

#ifndef RTI_EncodingConfig_h_
#define RTI_EncodingConfig_h_

#include <utility>
#include <vector>

namespace rti1516e {

typedef char Integer8;
typedef short Integer16;
typedef int Integer32;
#ifdef RTI_USE_64BIT_LONGS
typedef long Integer64;
#else
// C++03 has no long long, but every compiler that these libraries serve does.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wlong-long"
typedef long long Integer64;
#pragma GCC diagnostic pop
#endif
typedef Integer8 Octet;
typedef std::pair<Octet, Octet> OctetPair;

}  // namespace rti1516e

#endif  // RTI_EncodingConfig_h_
