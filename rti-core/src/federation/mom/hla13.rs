//! HLA 1.3's management object model has every value as text that ends in a zero byte. The rest of this module
//! deals in the encodings of 2010, and values are turned into text, and back, by their data types there.

use super::encoding::*;
use super::{Parameters, Subject};
use crate::federation::{Federation, Out};
use crate::model::ObjectModel;
use crate::protocol::invocation::Invocation;
use crate::protocol::*;

/// The enumerations' words, from their first numbers. An empty word stands for a number that is not used.
const ENUMERATIONS: [(&str, i32, &[&str]); 7] = [
    ("HLAboolean", 0, &["False", "True"]),
    ("HLAswitch", 0, &["False", "True"]),
    ("HLAownership", 0, &["Unowned", "Owned"]),
    ("HLAorderType", 0, &["Receive", "Timestamp"]),
    ("HLAtimeState", 0, &["Idle", "Advance pending"]),
    ("HLAfederateState", 1, &["Running", "", "Saving", "", "Restoring"]),
    (
        "HLAresignAction",
        1,
        &[
            "Release attributes",
            "Delete objects",
            "",
            "Delete objects and release attributes",
            "",
            "No action",
        ],
    ),
];
const TRANSPORTATIONS: [(&str, &str); 2] = [("HLAreliable", "Reliable"), ("HLAbestEffort", "Best effort")];
/// The one handle that goes by its name.
const OBJECT: &str = "HLAobjectInstance";
/// The bytes of an encoded handle, and of a handle with a number.
const HANDLE_BYTES: usize = 8;
const PAIR_BYTES: usize = 12;

/// The services that HLA 1.3 calls otherwise, by their methods of 2010.
const SERVICES: [(&str, &str); 22] = [
    ("associateRegionsForUpdates", "associateRegionForUpdates"),
    ("attributeOwnershipDivestitureIfWanted", "attributeOwnershipReleaseResponse"),
    ("getKnownObjectClassHandle", "getObjectClass"),
    ("getOrderName", "getOrderingName"),
    ("getOrderType", "getOrderingHandle"),
    ("getTransportationType", "getTransportationHandle"),
    ("nextMessageRequest", "nextEventRequest"),
    ("nextMessageRequestAvailable", "nextEventRequestAvailable"),
    ("publishObjectClassAttributes", "publishObjectClass"),
    ("queryGALT", "queryLBTS"),
    ("queryLITS", "queryMinNextEventTime"),
    ("queryLogicalTime", "queryFederateTime"),
    ("registerObjectInstanceWithRegions", "registerObjectInstanceWithRegion"),
    ("requestAttributeTransportationTypeChange", "changeAttributeTransportationType"),
    ("requestAttributeValueUpdateWithRegions", "requestClassAttributeValueUpdateWithRegion"),
    ("requestInteractionTransportationTypeChange", "changeInteractionTransportationType"),
    ("sendInteractionWithRegions", "sendInteractionWithRegion"),
    ("subscribeInteractionClassWithRegions", "subscribeInteractionClassWithRegion"),
    ("subscribeObjectClassAttributesWithRegions", "subscribeObjectClassAttributesWithRegion"),
    ("unassociateRegionsForUpdates", "unassociateRegionForUpdates"),
    ("unsubscribeInteractionClassWithRegions", "unsubscribeInteractionClassWithRegion"),
    ("unsubscribeObjectClassAttributesWithRegions", "unsubscribeObjectClassWithRegion"),
];

/// An attribute or a parameter, with its data type in the MIM. What only HLA 1.3 has, has none and is text.
#[derive(Clone, Copy)]
struct Field<'a> {
    name: &'a str,
    data_type: Option<&'static str>,
}

impl<'a> Field<'a> {
    fn attribute(class: &str, name: &'a str) -> Self {
        let mim = ObjectModel::standard(Edition::Hla13);
        let attribute =
            mim.fdd().object_class_named(class).and_then(|class| mim.fdd().attribute_named(class, name));
        Self { name, data_type: attribute.and_then(|attribute| mim.attribute_data_type(attribute)) }
    }

    fn parameter(class: &str, name: &'a str) -> Self {
        let mim = ObjectModel::standard(Edition::Hla13);
        let class = mim.fdd().interaction_class_named(class);
        let parameter = class.and_then(|class| mim.fdd().parameter_named(class, name));
        Self { name, data_type: parameter.and_then(|parameter| mim.parameter_data_type(parameter)) }
    }
}

impl Federation {
    /// `None` for an attribute that HLA 1.3 has no text for.
    pub(super) fn attribute_as_text(
        &self,
        class: ObjectClassHandle,
        name: &str,
        value: &[u8],
    ) -> Option<Bytes> {
        self.text_of(Field::attribute(self.fdd.class_name(class), name), value).map(terminated)
    }

    pub(super) fn parameter_as_text(&self, class: &str, name: &str, value: &[u8]) -> Option<Bytes> {
        self.text_of(Field::parameter(class, name), value).map(terminated)
    }

    /// The parameters of a 1.3 federate's interaction, as 2010 encodes them.
    pub(super) fn parameters_from_text(
        &self,
        class: InteractionClassHandle,
        values: &Values<ParameterHandle>,
    ) -> Result<Values<'static, ParameterHandle>> {
        let predefined = values.iter().filter_map(|(handle, value)| {
            let field = Field::parameter(self.fdd.interaction_name(class), &self.fdd.parameter(handle)?.name);
            field.data_type.map(|_| (handle, field, value))
        });
        let encoded = predefined.map(|(handle, field, value)| {
            let value = value.split(|&byte| byte == 0).next().unwrap_or_default();
            let unreadable = || {
                let name = self.fdd.parameter_in_hla13(handle).unwrap_or_default();
                error!(
                    CouldNotDecode,
                    "the parameter {name} cannot be {:.80?}",
                    String::from_utf8_lossy(value)
                )
            };
            let encoded = str::from_utf8(value).ok().and_then(|written| self.encoding_of(field, written));
            Ok((handle, encoded.ok_or_else(unreadable)?))
        });
        encoded.collect()
    }

    /// HLA 1.3 has one report for every kind of failure.
    pub(super) fn alert(&self, federate: FederateHandle, source: &str, error: &Error, out: &mut Out) {
        self.report("HLAalert", Subject::Federate(federate), out, |edition| {
            let name = error.kind().name(edition);
            let severity = if name == "RTIinternalError" { "RTI internal error" } else { "RTI exception" };
            vec![
                ("HLAalertSeverity", text(severity)),
                ("HLAalertDescription", text(&format!("{source}: {name}: {}", error.message()))),
                ("HLAalertID", text(&(error.kind() as u32).to_string())),
            ]
        });
    }

    fn text_of(&self, field: Field, value: &[u8]) -> Option<String> {
        let list = |size, element: &dyn Fn(u32, Option<i32>) -> String| {
            let elements = read_array(value, size)?.chunks(size).map(|bytes| {
                let (handle, number) = bytes.split_at(HANDLE_BYTES);
                Some(element(read_handle(handle)?, read_number(number)))
            });
            Some(elements.collect::<Option<Vec<_>>>()?.join(","))
        };
        match field.data_type.unwrap_or("HLAunicodeString") {
            "HLAunicodeString" => read_text(value),
            "HLAhandle" if field.name == OBJECT => {
                let handle = read_handle(value)?;
                let name = self.objects.all.get(&handle).map(|object| object.name(handle).to_string());
                Some(name.unwrap_or_else(|| handle.to_string()))
            }
            "HLAhandle" => read_handle::<u32>(value).map(|handle| handle.to_string()),
            "HLAcount" | "HLAmsec" => read_number(value).map(|number| number.to_string()),
            "HLAhandleList" => list(HANDLE_BYTES, &|handle, _| handle.to_string()),
            "HLAobjectClassBasedCounts" | "HLAinteractionCounts" => {
                list(PAIR_BYTES, &|class, count| format!("{class}/{}", count.unwrap_or_default()))
            }
            "HLAinteractionSubList" => list(PAIR_BYTES, &|class, active| {
                format!("{class}/{}", if active == Some(1) { "Active" } else { "Passive" })
            }),
            // An interval has the encoding of a time, but for a custom type, which is shown as its bytes.
            "HLAlogicalTime" | "HLAtimeInterval" => match read_opaque(value)? {
                [] => Some(String::new()),
                bytes => Time::decode(self.timeline.name(), bytes).ok().map(|time| time.to_string()),
            },
            "HLAtransportationName" => {
                let name = read_text(value)?;
                let standard = TRANSPORTATIONS.iter().find(|(other, _)| *other == name);
                Some(standard.map_or(name, |(_, word)| (*word).to_owned()))
            }
            other => {
                let (_, first, words) = ENUMERATIONS.iter().find(|(name, ..)| *name == other)?;
                words.get(usize::try_from(read_number(value)? - first).ok()?).map(|&word| word.to_owned())
            }
        }
    }

    fn encoding_of(&self, field: Field, written: &str) -> Option<Bytes> {
        let trimmed = written.trim();
        match field.data_type? {
            "HLAunicodeString" => Some(text(written)),
            "HLAopaqueData" => Some(opaque(written.as_bytes())),
            "HLAhandle" if field.name == OBJECT => {
                let named = self.objects.all.iter().find(|&(&handle, object)| object.name(handle) == written);
                named.map(|(handle, _)| handle.0).or_else(|| trimmed.parse().ok()).map(handle)
            }
            "HLAhandle" => trimmed.parse::<u32>().ok().map(handle),
            "HLAseconds" | "HLAindex" => trimmed.parse::<i32>().ok().map(number),
            "HLAhandleList" => {
                let items = trimmed.split(',').map(str::trim).filter(|item| !item.is_empty());
                items.map(|item| item.parse().ok()).collect::<Option<Vec<u32>>>().map(handles)
            }
            "HLAlogicalTime" | "HLAtimeInterval" if trimmed.is_empty() => Some(time(None)),
            "HLAlogicalTime" | "HLAtimeInterval" => {
                let parsed = match self.timeline {
                    // `printf` gives a whole number as 5.000000.
                    Timeline::Integer => {
                        let (whole, fraction) = trimmed.split_once('.').unwrap_or((trimmed, ""));
                        Time::Integer(
                            whole.parse().ok().filter(|_| fraction.bytes().all(|digit| digit == b'0'))?,
                        )
                    }
                    Timeline::Float => Time::Float(trimmed.parse().ok()?),
                    Timeline::Custom(_) => return None,
                };
                Some(time(Some(&parsed)))
            }
            "HLAtransportationName" => {
                let standard = TRANSPORTATIONS.iter().find(|(_, word)| is_spelt(word, written));
                Some(text(standard.map_or(trimmed, |(name, _)| name)))
            }
            other => {
                let (_, first, words) = ENUMERATIONS.iter().find(|(name, ..)| *name == other)?;
                let index = words.iter().position(|word| !word.is_empty() && is_spelt(word, written))?;
                Some(number(index as i32 + first))
            }
        }
    }
}

impl Invocation {
    pub(super) fn method_in_hla13(&self) -> &str {
        SERVICES.iter().find(|(method, _)| *method == self.method).map_or(&self.method, |(_, older)| older)
    }

    /// What HLA 1.3's service report has in place of lists of arguments.
    pub(super) fn parameters_in_hla13(&self) -> Parameters {
        const SUPPLIED: [&str; 5] = [
            "HLAsuppliedArgument1",
            "HLAsuppliedArgument2",
            "HLAsuppliedArgument3",
            "HLAsuppliedArgument4",
            "HLAsuppliedArgument5",
        ];
        let supplied = self.supplied.iter().filter_map(|argument| argument.plain.as_deref());
        let supplied = SUPPLIED.into_iter().zip(supplied.chain(std::iter::repeat("")).map(text));
        let exception = self.error.as_ref().map_or(0, |error| error.kind() as u32);
        let others = [
            ("HLAinitiator", text(if self.is_callback { "RTI" } else { "FED" })),
            ("HLAreturnedArgument", text(&self.returned_parts.join(","))),
            ("HLAexceptionID", text(&exception.to_string())),
        ];
        supplied.chain(others).collect()
    }
}

fn terminated(text: String) -> Bytes {
    let mut bytes = text.into_bytes();
    bytes.push(0);
    bytes
}

/// Federates write `Best effort`, `best_effort` and `BESTEFFORT`.
fn is_spelt(word: &str, written: &str) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = u8> {
        text.bytes().filter(u8::is_ascii_alphanumeric).map(|letter| letter.to_ascii_lowercase())
    }
    letters(word).eq(letters(written))
}
