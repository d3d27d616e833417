#include "encoding.h"

#define CHECK_BASIC(Class, value, digits)          \
  do {                                             \
    CHECK_ENCODING(Class(value), Class(), digits); \
    Class decoded;                                 \
    decoded.decode(check::bytes(digits));          \
    CHECK(decoded.get() == (value));               \
  } while (false)

TEST(scalarsHaveTheirStandardBytes) {
  CHECK_BASIC(HLAASCIIchar, 'A', "41");
  CHECK_BASIC(HLAbyte, '\xfe', "fe");
  CHECK_BASIC(HLAoctet, '\x80', "80");
  CHECK_BASIC(HLAboolean, true, "00000001");
  CHECK_BASIC(HLAinteger16BE, Integer16{-2}, "fffe");
  CHECK_BASIC(HLAinteger16LE, Integer16{-2}, "feff");
  CHECK_BASIC(HLAinteger32BE, 0x01020304, "01020304");
  CHECK_BASIC(HLAinteger32LE, 0x01020304, "04030201");
  CHECK_BASIC(HLAinteger64BE, -0x0102030405060709LL, "fefdfcfbfaf9f8f7");
  CHECK_BASIC(HLAinteger64LE, 0x0102030405060708LL, "0807060504030201");
  CHECK_BASIC(HLAfloat32BE, 1.5F, "3fc00000");
  CHECK_BASIC(HLAfloat32LE, 1.5F, "0000c03f");
  CHECK_BASIC(HLAfloat64BE, -2.5, "c004000000000000");
  CHECK_BASIC(HLAfloat64LE, -2.5, "00000000000004c0");
  CHECK_BASIC(HLAoctetPairBE, OctetPair('\x01', '\x82'), "0182");
  CHECK_BASIC(HLAoctetPairLE, OctetPair('\x01', '\x82'), "8201");
  CHECK_BASIC(HLAunicodeChar, L'\uff21', "ff21");
#if PARTITA_EDITION >= 2025
  CHECK_BASIC(HLAunsignedInteger16BE, UnsignedInteger16{0xfffe}, "fffe");
  CHECK_BASIC(HLAunsignedInteger16LE, UnsignedInteger16{0xfffe}, "feff");
  CHECK_BASIC(HLAunsignedInteger32BE, 0xf1020304U, "f1020304");
  CHECK_BASIC(HLAunsignedInteger32LE, 0xf1020304U, "040302f1");
  CHECK_BASIC(HLAunsignedInteger64BE, 0xf102030405060708ULL, "f102030405060708");
  CHECK_BASIC(HLAunsignedInteger64LE, 0xf102030405060708ULL, "08070605040302f1");
#endif
}

TEST(stringsCountTheirElements) {
  CHECK_ENCODING(HLAASCIIstring(), HLAASCIIstring("old"), "00000000");
  CHECK_BASIC(HLAASCIIstring, std::string("a\0b", 3), "00000003 610062");
  CHECK_ENCODING(HLAunicodeString(), HLAunicodeString(L"old"), "00000000");
  CHECK_BASIC(HLAunicodeString, std::wstring(L"H\u00e9\u20ac"), "00000003 0048 00e9 20ac");
}

TEST(charactersAboveTheFirstPlaneBecomeSurrogatePairs) {
  CHECK_BASIC(HLAunicodeString, std::wstring(L"a\U0001F680\U0010FFFF"), "00000005 0061 d83d de80 dbff dfff");
  CHECK_BASIC(HLAunicodeString, std::wstring(L"\xdc00\xd800"), "00000002 dc00 d800");
  CHECK_THROWS(EncoderException, HLAunicodeChar(L'\U0001F680').encode());
  CHECK_THROWS(EncoderException, HLAunicodeString(L"\x110000").encode());
}

TEST(impossibleCountsAreRefused) {
  for (const char* digits : {"7fffffff 0000", "ffffffff 0000", "80000000 0000", "00000003 0000"}) {
    CHECK_THROWS(EncoderException, HLAASCIIstring().decode(check::bytes(digits)));
    CHECK_THROWS(EncoderException, HLAunicodeString().decode(check::bytes(digits)));
    CHECK_THROWS(EncoderException, HLAopaqueData().decode(check::bytes(digits)));
    CHECK_THROWS(EncoderException, HLAvariableArray(HLAoctet()).decode(check::bytes(digits)));
  }
  CHECK_THROWS(EncoderException, HLAinteger32BE().decodeFrom(std::vector<Octet>(8), SIZE_MAX - 1));
}

TEST(anElementMayLiveInTheFederatesVariable) {
  Integer32 variable = 1;
  HLAinteger32BE element(&variable);
  const HLAinteger32BE copy(element);
  variable = 2;
  CHECK_BYTES(element.encode(), "00000002");
  element.decode(check::bytes("00000003"));
  CHECK(variable == 3 && copy.get() == 1);
  element = copy;
  CHECK(variable == 1);
  CHECK_THROWS(EncoderException, element.setDataPointer(nullptr));
}

TEST(opaqueDataIsCounted) {
  CHECK_ENCODING(HLAopaqueData("abc", 3), HLAopaqueData(), "00000003 616263");
  CHECK_ENCODING(HLAopaqueData(), HLAopaqueData("abc", 3), "00000000");
}

TEST(opaqueDataStaysInsideTheFederatesBuffer) {
  std::string buffer = "abcd";
  Octet* start = buffer.data();
  HLAopaqueData opaque(&start, 3, 1);
  CHECK_BYTES(opaque.encode(), "00000001 61");
  opaque.decode(check::bytes("00000002 5859"));
  CHECK_THROWS(EncoderException, opaque.decode(check::bytes("00000004 30313233")));
  CHECK(buffer == "XYcd" && opaque.dataLength() == 2 && opaque.bufferLength() == 3);
  CHECK_THROWS(EncoderException, opaque.setDataPointer(&start, 2, 3));
}
