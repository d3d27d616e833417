#pragma once

#include <typeinfo>

namespace partita {

// A dynamic_cast that is quick when the object is of exactly that class.
template <class Concrete, class Base>
const Concrete* downcast(const Base& object) {
  if (typeid(object) == typeid(Concrete)) {
    return static_cast<const Concrete*>(&object);
  }
  return dynamic_cast<const Concrete*>(&object);
}

}  // namespace partita
