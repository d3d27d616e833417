//! The elements of the 2010 and 2025 formats together, in the schemas' order.

use super::data_types::TABLES;
use super::switches::{BEFORE_RESIGN_ACTION, SWITCHES};
use super::tables::TAG_ROWS;

/// The tags that an element may hold. `None` for one that holds text, or whose content is not known here.
pub(super) fn children(tag: &str) -> Option<Vec<&'static str>> {
    let tags = match tag {
        "objectModel" => {
            "modelIdentification serviceUtilization objects interactions dimensions time tags \
             synchronizations transportations switches updateRates dataTypes notes"
        }
        "modelIdentification" => {
            "name type version modificationDate securityClassification copyright releaseRestriction purpose \
             applicationDomain description useLimitation useHistory keyword poc reference other glyph"
        }
        "poc" => "pocType pocName pocOrg pocTelephone pocEmail",
        "objects" => "objectClass",
        "objectClass" => "name sharing directedInteraction dimensions semantics attribute objectClass",
        "attribute" => {
            "name dataType updateType updateCondition valueRequired ownership sharing dimensions \
             transportation order semantics"
        }
        "interactions" => "interactionClass",
        "interactionClass" => {
            "name sharing dimensions transportation order semantics parameter interactionClass"
        }
        "parameter" | "field" => "name dataType semantics",
        "dimension" => {
            "name dataType inputDataTypes inputDataDescription upperBound normalization outputDataSemantics value"
        }
        "time" => "timeStamp lookahead logicalTime logicalTimeInterval",
        "tags" => return Some(TAG_ROWS.into()),
        "timeStamp" | "lookahead" | "logicalTime" | "logicalTimeInterval" => "dataType semantics",
        _ if TAG_ROWS.contains(&tag) => "dataType semantics",
        "synchronizationPoint" => "label dataType capability semantics",
        "transportation" => "name reliable semantics",
        "switches" => {
            let mut tags: Vec<_> = SWITCHES.iter().map(|switch| switch.tag).collect();
            tags.insert(BEFORE_RESIGN_ACTION, "automaticResignAction");
            // 2010 lacks the switch before it, so this order suits both.
            return Some(tags);
        }
        "updateRate" => "name rate semantics",
        "dataTypes" => return Some(TABLES.map(|(table, _)| table).into()),
        "basicData" => "name size interpretation endian encoding",
        "simpleData" => "name representation units resolution accuracy semantics",
        "referenceDataType" => "name representation referenceClass referencedAttribute semantics",
        "enumeratedData" => "name representation semantics enumerator",
        "enumerator" => "name value",
        "arrayData" => "name dataType cardinality encoding semantics",
        "fixedRecordData" => "name encoding semantics field",
        "variantRecordData" => "name discriminant dataType alternative encoding semantics",
        "alternative" => "enumerator name dataType semantics",
        "note" => "label semantics",
        _ => return TABLES.iter().find(|(table, _)| *table == tag).map(|(_, row)| vec![*row]),
    };
    Some(tags.split_ascii_whitespace().collect())
}

/// Whether a property of `owner` is an XML attribute, and not an element.
pub(super) fn is_attribute(owner: &str, tag: &str) -> bool {
    match tag {
        "notes" => owner != "objectModel",
        "noteReferences" | "idtag" | "isEnabled" | "resignAction" | "section" | "isCallback" | "isUsed" => {
            true
        }
        _ => owner == "glyph",
    }
}
