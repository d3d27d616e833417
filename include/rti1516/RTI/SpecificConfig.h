// IEEE 1516.1-2000 C++ API (SISO-STD-004.1), as implemented by Partita. See NOTICE.

#ifndef RTI_SpecificConfig_h
#define RTI_SpecificConfig_h

#include <memory>

// Keeps C++03 quiet about the variadic macro, and later standards about std::auto_ptr.
#pragma GCC system_header

#define RTI_EXPORT __attribute__((visibility("default")))
#define RTI_EXPORT_FEDTIME RTI_EXPORT

// These headers declare no throw lists, so an override compiles with one or without.
#define RTI_THROW(...)
#if __cplusplus >= 201103L
#define RTI_NOEXCEPT noexcept
#else
#define RTI_NOEXCEPT throw()
#endif

// The standard's factories return std::auto_ptr. std::unique_ptr, which is returned in the same way, takes
// its place on request, and where the C++ library has dropped it.
#if defined(PARTITA_USE_UNIQUE_PTR) || (__cplusplus >= 201703L && !_GLIBCXX_USE_DEPRECATED)
#define RTI_UNIQUE_PTR std::unique_ptr
#else
#define RTI_UNIQUE_PTR std::auto_ptr
#endif

#define PARTITA_OWNED(T) rti1516::PartitaOwned<T>::Type

namespace rti1516 {

template <class T>
struct PartitaOwned {
  typedef RTI_UNIQUE_PTR<T> Type;
};

}  // namespace rti1516

#endif  // RTI_SpecificConfig_h
