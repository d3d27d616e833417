// IEEE 1516.1-2025 C++ API, as implemented by Partita. See NOTICE.

#pragma once

#define RTI_EXPORT __attribute__((visibility("default")))
#define RTI_EXPORT_FEDTIME RTI_EXPORT
#define RTI_EXPORT_AUTHORIZER RTI_EXPORT
