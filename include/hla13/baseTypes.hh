// HLA 1.3 C++ API, as implemented by Partita.

// Numbers, and the base of the exceptions.

#ifndef PARTITA_WITHIN_RTI
#include "RTI.hh"
#else

typedef unsigned short UShort;
typedef short Short;
#ifdef PARTITA_HLA13_OPENRTI
typedef unsigned int ULong;
typedef int Long;
#else
typedef unsigned long ULong;
typedef long Long;
#endif
typedef double Double;
typedef float Float;

enum Boolean { RTI_FALSE, RTI_TRUE };

class Exception {
 public:
  ULong _serial;
// Never null.
#ifdef PARTITA_HLA13_OPENRTI
  const char* _reason;
#else
  char* _reason;
#endif
  const char* _name;

  Exception(const char* reason);
  Exception(ULong serial, const char* reason = NULL);
  Exception(const Exception& other);
  virtual ~Exception();
  Exception& operator=(const Exception& other);

#ifndef PARTITA_HLA13_OPENRTI
  virtual Exception* cloneSelf() const = 0;
  virtual void throwSelf() const = 0;
#endif
#ifdef PARTITA_HLA13_NG
  // CERTI's addition: the name and the reason.
  std::string displayMe() const;
#endif
};

#ifdef PARTITA_HLA13_OPENRTI
#define PARTITA_EXCEPTION_MEMBERS(A)
#else
#define PARTITA_EXCEPTION_MEMBERS(A)                    \
  static const char* _ex;                               \
  static long type;                                     \
  Exception* cloneSelf() const { return new A(*this); } \
  void throwSelf() const { throw *this; }
#endif

#define RTI_EXCEPT(A)                                                                      \
  class A : public Exception {                                                             \
   public:                                                                                 \
    A(const char* reason) : Exception(reason) { _name = #A; }                              \
    A(ULong serial, const char* reason = NULL) : Exception(serial, reason) { _name = #A; } \
    PARTITA_EXCEPTION_MEMBERS(A)                                                           \
  };

#endif  // PARTITA_WITHIN_RTI
