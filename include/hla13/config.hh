// HLA 1.3 C++ API, as implemented by Partita.

// HLA 1.3 has three binary interfaces, and these headers give each:
//
//   by default               class RTI, as RTI-NG, Portico and CERTI have it   lib/
//   PARTITA_HLA13_DLC        namespace rti13, which RTI13.h also selects       lib/hla13-dlc/
//   PARTITA_HLA13_OPENRTI    class RTI with handles of 32 bits                 lib/hla13-openrti/
//
// No function has a throw list, so an override compiles with one or without.

#ifndef PARTITA_HLA13_CONFIG_HH
#define PARTITA_HLA13_CONFIG_HH

// Keeps C++03 quiet about the variadic macro.
#pragma GCC system_header

#ifdef PARTITA_HLA13_DLC
#define PARTITA_RTI rti13
#define PARTITA_SERVICE virtual
#define PARTITA_PRINTING const
#else
#define PARTITA_RTI RTI
#define PARTITA_SERVICE
#define PARTITA_PRINTING
#ifndef PARTITA_HLA13_OPENRTI
#define PARTITA_HLA13_NG
#endif
#endif

#if __cplusplus >= 201103L
#define PARTITA_MAY_THROW noexcept(false)
#define RTI_NOEXCEPT noexcept
#define RTI_UNIQUE_PTR std::unique_ptr
#else
#define PARTITA_MAY_THROW
#define RTI_NOEXCEPT throw()
#define RTI_UNIQUE_PTR std::auto_ptr
#endif

#define RTI_THROW(...)
#define RTI_STD std
#define RTI_EXPORT __attribute__((visibility("default")))
#define RTI_EXPORT_FEDTIME RTI_EXPORT
#define FEDTIME_EXPORT RTI_EXPORT

#endif  // PARTITA_HLA13_CONFIG_HH
