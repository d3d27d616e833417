// IEEE 1516.1-2025 C++ API, as implemented by Partita. See NOTICE.

#pragma once

#include <utility>
#include <vector>

namespace rti1516_2025 {

typedef char Integer8;
typedef short Integer16;
typedef int Integer32;
typedef long long Integer64;
typedef unsigned char UnsignedInteger8;
typedef unsigned short UnsignedInteger16;
typedef unsigned int UnsignedInteger32;
typedef unsigned long long UnsignedInteger64;
typedef Integer8 Octet;
typedef std::pair<Octet, Octet> OctetPair;

}  // namespace rti1516_2025
