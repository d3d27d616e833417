// The C++ half of `ExchangeTests`. Each note names an encoder and brings Java's sample of it. The answer is
// this side's own sample, once Java's has decoded to the same.

#include <RTI/NullFederateAmbassador.h>
#include <RTI/RTI1516.h>
#include <RTI/encoding/BasicDataElements.h>
#include <RTI/encoding/HLAfixedArray.h>
#include <RTI/encoding/HLAfixedRecord.h>
#include <RTI/encoding/HLAopaqueData.h>
#include <RTI/encoding/HLAvariableArray.h>
#include <RTI/encoding/HLAvariantRecord.h>
#include <RTI/time/HLAinteger64Interval.h>
#include <RTI/time/HLAinteger64Time.h>
#if PARTITA_EDITION == 2025
#include <RTI/encoding/HLAextendableVariantRecord.h>
#include <RTI/encoding/HLAlogicalTime.h>
#include <RTI/encoding/HLAlogicalTimeInterval.h>
#endif

#include <array>
#include <iostream>
#include <map>
#include <memory>
#include <string>

namespace {

#if PARTITA_EDITION == 2025
using namespace rti1516_2025;
#else
using namespace rti1516e;
#endif

constexpr short kShort = 0x20ac;
constexpr unsigned kInteger = 0x81828384;
constexpr long long kLong = 0x7182838485868788;

std::string text(const VariableLengthData& data) {
  return {static_cast<const char*>(data.data()), data.size()};
}

HLAfixedRecord record(char number) {
  HLAfixedRecord fields;
  fields.appendElement(HLAoctet(number));
  fields.appendElement(HLAvariableArray(HLAfloat64BE()));
  fields.appendElement(HLAinteger16LE(number));
  return fields;
}

template <class Record>
std::unique_ptr<Record> variant(char discriminant, short number) {
  auto made = std::make_unique<Record>(HLAoctet());
  made->addVariant(HLAoctet(1), HLAfloat64BE());
  made->addVariant(HLAoctet(2), HLAinteger16BE(number));
  made->setDiscriminant(HLAoctet(discriminant));
  return made;
}

class Peer : public NullFederateAmbassador {
 public:
  explicit Peer(const std::string& federation)
      : _rti(RTIambassadorFactory().createRTIambassador().release()) {
    _rti->connect(*this, HLA_EVOKED);
    _rti->joinFederationExecution(L"exchange", std::wstring(federation.begin(), federation.end()));
    _note = _rti->getInteractionClassHandle(L"Note");
    _text = _rti->getParameterHandle(_note, L"Text");
    _rti->publishInteractionClass(_note);
    _rti->subscribeInteractionClass(_note);
    addScalars();
    addComposites();
  }

  void run() {
    answer({});
    while (!_isDone) {
      _rti->evokeCallback(1);
    }
    _rti->resignFederationExecution(NO_ACTION);
    _rti->disconnect();
  }

#if PARTITA_EDITION == 2025
  void receiveInteraction(const InteractionClassHandle&, const ParameterHandleValueMap& values,
                          const VariableLengthData& tag, const TransportationTypeHandle&,
                          const FederateHandle&, const RegionHandleSet*) override {
    take(text(tag), values.at(_text));
  }
#else
  void receiveInteraction(InteractionClassHandle, const ParameterHandleValueMap& values,
                          const VariableLengthData& tag, OrderType, TransportationType,
                          SupplementalReceiveInfo) override {
    take(text(tag), values.at(_text));
  }
#endif

 private:
  struct Sample {
    VariableLengthData encoding;
    std::unique_ptr<DataElement> blank;
  };

  void add(const std::string& name, const DataElement& sample, const DataElement& blank) {
    _samples[name] = {sample.encode(), std::unique_ptr<DataElement>(blank.clone().release())};
  }

  void addScalars() {
#define SAMPLE(Name, value) add(#Name, Name(value), Name())
#define SAMPLES(Name, value) SAMPLE(Name##BE, value), SAMPLE(Name##LE, value)
    SAMPLE(HLAASCIIchar, 'A');
    SAMPLE(HLAASCIIstring, std::string("plain text"));
    SAMPLE(HLAboolean, true);
    SAMPLE(HLAbyte, 'A');
    SAMPLE(HLAoctet, 'A');
    SAMPLE(HLAunicodeChar, L'\u20ac');
    SAMPLE(HLAunicodeString, std::wstring(L"plain text"));
    SAMPLES(HLAfloat32, -1.5e-3F);
    SAMPLES(HLAfloat64, 6.02214076e23);
    SAMPLES(HLAinteger16, kShort);
    SAMPLES(HLAinteger32, static_cast<int>(kInteger));
    SAMPLES(HLAinteger64, kLong);
    SAMPLES(HLAoctetPair, OctetPair('\x20', '\xac'));
#if PARTITA_EDITION == 2025
    SAMPLES(HLAunsignedInteger16, kShort);
    SAMPLES(HLAunsignedInteger32, kInteger);
    SAMPLES(HLAunsignedInteger64, kLong);
#endif
    add("astral", HLAunicodeString(std::wstring(L"\u00e9\u20ac\U0001f680")), HLAunicodeString());
  }

  void addComposites() {
    add("HLAopaqueData", HLAopaqueData("\x00\xff\x07", 3), HLAopaqueData());
    add("HLAfixedRecord", record(7), record(0));
    HLAfixedArray fixed(record(0), 2);
    HLAvariableArray variable(record(0));
    for (char index = 0; index < 2; ++index) {
      fixed.set(index, record(static_cast<char>(index + 1)));
      variable.addElement(record(static_cast<char>(index + 1)));
    }
    add("HLAfixedArray", fixed, HLAfixedArray(record(0), 2));
    add("HLAvariableArray", variable, HLAvariableArray(record(0)));
    add("HLAvariantRecord", *variant<HLAvariantRecord>(2, 7), *variant<HLAvariantRecord>(1, 0));
#if PARTITA_EDITION == 2025
    add("HLAextendableVariantRecord", *variant<HLAextendableVariantRecord>(2, 7),
        *variant<HLAextendableVariantRecord>(1, 0));
    add("HLAlogicalTime", HLAlogicalTime(_rti.get(), HLAinteger64Time(kLong)), HLAlogicalTime(_rti.get()));
    add("HLAlogicalTimeInterval", HLAlogicalTimeInterval(_rti.get(), HLAinteger64Interval(5)),
        HLAlogicalTimeInterval(_rti.get()));

    const std::array<char, 8> two{0, 0, 0, 0, 0, 0, 0, 2};
    const VariableLengthData narrow(&two[4], 4);
    const VariableLengthData wide(two.data(), 8);
    const auto addHandle = [this](const std::string& kind, const VariableLengthData& handle) {
      add("HLA" + kind + "Handle", HLAopaqueData(static_cast<const char*>(handle.data()), handle.size()),
          HLAopaqueData());
    };
    addHandle("attribute", _rti->decodeAttributeHandle(narrow).encode());
    addHandle("dimension", _rti->decodeDimensionHandle(narrow).encode());
    addHandle("federate", _rti->decodeFederateHandle(narrow).encode());
    addHandle("interactionClass", _rti->decodeInteractionClassHandle(narrow).encode());
    addHandle("messageRetraction", _rti->decodeMessageRetractionHandle(wide).encode());
    addHandle("objectClass", _rti->decodeObjectClassHandle(narrow).encode());
    addHandle("objectInstance", _rti->decodeObjectInstanceHandle(narrow).encode());
    addHandle("parameter", _rti->decodeParameterHandle(narrow).encode());
    addHandle("region", _rti->decodeRegionHandle(wide).encode());
    addHandle("transportationType", _rti->getTransportationTypeHandle(L"HLAbestEffort").encode());
#endif
  }

  // A note that names no encoder ends the exchange. An empty answer says that the values differ.
  void take(const std::string& name, const VariableLengthData& value) {
    _isDone = name.empty();
    if (!_isDone) {
      const Sample& sample = _samples.at(name);
      sample.blank->decode(value);
      answer(text(sample.blank->encode()) == text(sample.encoding) ? sample.encoding : VariableLengthData());
    }
  }

  void answer(const VariableLengthData& value) { _rti->sendInteraction(_note, {{_text, value}}, {}); }

  std::unique_ptr<RTIambassador> _rti;
  InteractionClassHandle _note;
  ParameterHandle _text;
  std::map<std::string, Sample> _samples;
  bool _isDone = false;
};

}  // namespace

int main(int count, char** arguments) try {
  Peer(count > 1 ? arguments[1] : "").run();
} catch (const Exception& exception) {
  std::wcerr << exception.what() << '\n';
  return 1;
}
