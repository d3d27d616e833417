// Each of the standard's encoder classes is a shell around a Codec, which its pointer holds. Composites call
// the codecs of their members directly, and go through DataElement's virtual functions only for a federate's
// own classes.

#pragma once

#include <memory>
#include <utility>

#include "edition.h"
#include "encoding/stream.h"
#include "value/data.h"
#include "value/pool.h"

namespace partita {

class Codec : public pool::Pooled {
 public:
  virtual ~Codec() = default;

  virtual unsigned boundary() const = 0;
  virtual std::size_t length() const = 0;

  // Both begin by aligning the stream.
  virtual void write(Writer& writer) const = 0;
  virtual void read(Reader& reader) = 0;

  // The boundary of a composite follows its members, which can change.
  virtual bool isComposite() const { return false; }

  virtual PlainForm plainForm() const { return {}; }

  // Where a basic element's value is now.
  void* address() const { return _address; }

 protected:
  void* _address = nullptr;
};

// The headers' implementation classes are never defined: they only give the pointer a type.
template <class Concrete, class Implementation, class... Arguments>
void makeCodec(Implementation*& pointer, Arguments&&... arguments) {
  pointer = reinterpret_cast<Implementation*>(
      static_cast<Codec*>(new Concrete(std::forward<Arguments>(arguments)...)));
}

template <class Concrete, class Implementation>
Concrete& codecAt(Implementation* pointer) {
  return static_cast<Concrete&>(*reinterpret_cast<Codec*>(pointer));
}

// Whether `element` is of this very class, and so overrides nothing. It errs only towards false.
template <class Class>
bool isExactly(const DataElement& element) {
  return &typeid(element) == &typeid(Class);
}

// A composite is encoded and decoded by its virtual encodeInto and decodeFrom when a subclass may override
// those.
template <class Class, class Concrete>
void encodeElement(const Class& element, const Concrete& codec, VariableLengthData& target) {
  if (!codec.isComposite() && target.size() == 0) {
    const std::size_t length = codec.length();
    Writer writer(overwrite(target, length), length);
    try {
      codec.write(writer);
    } catch (...) {
      target.setData(nullptr, 0);
      throw;
    }
    return;
  }
  Writer writer;
  if (codec.isComposite() && !isExactly<Class>(element)) {
    writer.putForeign(element);
  } else {
    codec.write(writer);
  }
  target.setData(writer.bytes().data(), writer.bytes().size());
}

template <class Class, class Concrete>
void decodeElement(Class& element, Concrete& codec, const VariableLengthData& source) {
  Reader reader(source);
  if (codec.isComposite() && !isExactly<Class>(element)) {
    reader.takeForeign(element);
  } else {
    codec.read(reader);
  }
}

Integer64 hashOf(std::string_view bytes);

}  // namespace partita

// In 2025, a function that changes an element returns it.
#if PARTITA_EDITION == 2010
#define PARTITA_CHAINED(Name) void
#define PARTITA_RETURN_CHAINED return
#else
#define PARTITA_CHAINED(Name) Name&
#define PARTITA_RETURN_CHAINED return *this
#endif

// The functions that all encoder classes have.
#define PARTITA_DEFINE_ELEMENT(Name, Concrete)                                               \
  Name::Name(const Name& rhs) : DataElement() {                                              \
    makeCodec<Concrete>(_impl, std::as_const(codecAt<Concrete>(rhs._impl)));                 \
  }                                                                                          \
  Name::~Name() { delete &codecAt<Concrete>(_impl); }                                        \
  std::unique_ptr<DataElement> Name::clone() const { return std::make_unique<Name>(*this); } \
  VariableLengthData Name::encode() const {                                                  \
    VariableLengthData encoded;                                                              \
    encodeElement(*this, codecAt<Concrete>(_impl), encoded);                                 \
    return encoded;                                                                          \
  }                                                                                          \
  void Name::encode(VariableLengthData& inData) const {                                      \
    encodeElement(*this, codecAt<Concrete>(_impl), inData);                                  \
  }                                                                                          \
  void Name::encodeInto(std::vector<Octet>& buffer) const {                                  \
    Writer writer(buffer.size());                                                            \
    codecAt<Concrete>(_impl).write(writer);                                                  \
    buffer.insert(buffer.end(), writer.bytes().begin(), writer.bytes().end());               \
  }                                                                                          \
  PARTITA_CHAINED(Name) Name::decode(const VariableLengthData& inData) {                     \
    decodeElement(*this, codecAt<Concrete>(_impl), inData);                                  \
    PARTITA_RETURN_CHAINED;                                                                  \
  }                                                                                          \
  size_t Name::decodeFrom(const std::vector<Octet>& buffer, size_t index) {                  \
    Reader reader(buffer, index);                                                            \
    codecAt<Concrete>(_impl).read(reader);                                                   \
    return reader.offset();                                                                  \
  }                                                                                          \
  size_t Name::getEncodedLength() const { return codecAt<Concrete>(_impl).length(); }        \
  unsigned int Name::getOctetBoundary() const { return codecAt<Concrete>(_impl).boundary(); }

// isSameTypeAs, for a codec that has a function of that name.
#define PARTITA_DEFINE_TYPE_TEST(Name, Concrete)                                                       \
  bool Name::isSameTypeAs(const DataElement& inData) const {                                           \
    const auto* const other = dynamic_cast<const Name*>(&inData);                                      \
    return other != nullptr && codecAt<Concrete>(_impl).isSameTypeAs(codecAt<Concrete>(other->_impl)); \
  }

// Some assignments and default constructors are private, to forbid their use, but are part of the ABI all the
// same.
#define PARTITA_DEFINE_FORBIDDEN_ASSIGNMENT(Name) \
  Name& Name::operator=(const Name& rhs) {        \
    Name copy(rhs);                               \
    std::swap(_impl, copy._impl);                 \
    return *this;                                 \
  }
