//! Service and exception reports, and HLA 4's service report file (11.5).

use serde_json::{Value, json};

use super::attributes::REPORT_FILE;
use super::encoding::{Bytes, array, number, record, text};
use super::reports::describe;
use super::{RTI_VERSION, Subject};
use crate::federation::{Federation, Out};
use crate::protocol::invocation::{Argument, Invocation};
use crate::protocol::*;

impl Invocation {
    fn name(&self, edition: Edition) -> Bytes {
        text(match edition {
            Edition::Ieee2025 => &self.title,
            Edition::Hla13 => self.method_in_hla13(),
            _ => &self.method,
        })
    }

    fn exception(&self, edition: Edition) -> Option<String> {
        self.error.as_ref().map(|error| describe(error, edition))
    }

    /// A `ServiceReportRecord`.
    fn file_record(&self, serial: u64) -> Value {
        let depict = |argument: &Argument| {
            let value: Value = serde_json::from_str(&argument.json).unwrap_or_default();
            json!({ "HLAargumentType": argument.kind, "HLAargumentName": argument.name, "HLAargumentValue": value })
        };
        json!({
            "HLAserialNumber": serial,
            "HLAservice": self.title,
            "HLAsuppliedArguments": Vec::from_iter(self.supplied.iter().map(depict)),
            "HLAreturnedArgument": [(!self.returned_parts.is_empty()).then(|| depict(&self.returned))],
            "HLAsuccessIndicator": self.error.is_none(),
            "HLAexception": self.exception(Edition::Ieee2025),
        })
    }
}

impl Federation {
    /// A federate that has resigned can no longer report that itself.
    pub(in crate::federation) fn report_resignation(
        &mut self,
        federate: FederateHandle,
        action: ResignAction,
        out: &mut Out,
    ) {
        if self.members[&federate].switches.service_reporting
            && let Some(invocation) =
                Invocation::of_call(&Call::ResignFederationExecution { action }, Ok(&Reply::None))
        {
            self.report_invocation(federate, &invocation, out);
        }
    }

    pub(super) fn report_invocation(
        &mut self,
        federate: FederateHandle,
        invocation: &Invocation,
        out: &mut Out,
    ) {
        let switches = self.members[&federate].switches;
        let exception = |edition| ("HLAexception", text(&invocation.exception(edition).unwrap_or_default()));
        if let Some(error) = invocation.error.as_ref().filter(|_| switches.exception_reporting) {
            self.alert(federate, invocation.method_in_hla13(), error, out);
            self.report("HLAreportException", Subject::Federate(federate), out, |edition| {
                vec![("HLAservice", invocation.name(edition)), exception(edition)]
            });
        }
        if !switches.service_reporting {
            return;
        }
        let link = &mut self.members[&federate].mom.link;
        let serial = link.serial;
        link.serial += 1;
        if switches.send_service_reports_to_file {
            return self.write_record(federate, &invocation.file_record(serial), out);
        }
        let typed = |it: &Argument| record([number(it.kind), text(&it.name), text(&it.json)]);
        self.report(
            "HLAreportServiceInvocation",
            Subject::Invocation(federate, invocation.group),
            out,
            |edition| {
                let mut parameters = vec![
                    ("HLAservice", invocation.name(edition)),
                    ("HLAsuccessIndicator", number(invocation.error.is_none())),
                    exception(edition),
                    ("HLAserialNumber", number(serial % (1 << 31))),
                ];
                parameters.extend(match edition {
                    Edition::Ieee2025 => vec![
                        ("HLAserviceType", (invocation.group as i16).to_be_bytes().into()),
                        ("HLAsuppliedArguments", array(invocation.supplied.iter().map(typed))),
                        ("HLAreturnedArgument", typed(&invocation.returned)),
                    ],
                    Edition::Hla13 => invocation.parameters_in_hla13(),
                    _ => vec![
                        (
                            "HLAsuppliedArguments",
                            array(invocation.supplied.iter().flat_map(|it| it.plain.as_deref()).map(text)),
                        ),
                        ("HLAreturnedArguments", array(invocation.returned_parts.iter().map(|it| text(it)))),
                    ],
                });
                parameters
            },
        );
    }

    /// Begins the file with a `ServiceReportInitialRecord`. A federate has one file while it is joined.
    pub(super) fn open_report_file(
        &mut self,
        federate: FederateHandle,
        connected: &Connected,
        out: &mut Out,
    ) {
        let link = &mut self.members[&federate].mom.link;
        if link.file.is_some() || link.is_file_closed {
            return;
        }
        match out.host.create_report_file() {
            Ok(file) => link.file = Some(file),
            Err(cause) => return self.close_report_file(federate, &cause, out),
        }
        let member = &self.members[&federate];
        let record = json!({
            "Configuration": {
                "CallbackModel": if connected.is_immediate { "HLA_IMMEDIATE" } else { "HLA_EVOKED" },
                "ConfigurationName": connected.configuration_name,
                "RTIaddress": connected.address,
                // These may hold a secret.
                "AdditionalSettings": "",
                "OptionalInternalData": {},
            },
            "HLAmanager.HLAfederation": {
                "HLAfederationName": self.name,
                "HLARTIversion": RTI_VERSION,
                "HLAMIMDesignator": self.model.mim_designator(),
                "HLAFOMmoduleDesignatorList": Vec::from_iter(self.model.modules().map(|(it, _)| it)),
                "HLAtimeImplementationName": self.timeline.name(),
                "HLAautoProvide": self.switches.auto_provide,
            },
            "HLAmanager.HLAfederate": {
                "HLAfederateHandle": federate.to_string(),
                "HLAfederateName": *member.name,
                "HLAfederateType": member.federate_type,
                "HLAfederateHost": member.host,
                "HLAFOMmoduleDesignatorList": Vec::from_iter(member.mom.modules.iter().map(|(it, _)| it)),
            },
        });
        let object = member.mom.object;
        self.write_record(federate, &record, out);
        self.update(object, out, |name, _| {
            (name == REPORT_FILE).then(|| self.federate_value(federate, name))?
        });
    }

    fn write_record(&mut self, federate: FederateHandle, record: &Value, out: &mut Out) {
        let link = &self.members[&federate].mom.link;
        if let Some(file) = link.file.as_ref().filter(|_| !link.is_file_closed)
            && let Err(cause) = out.host.append_report(file, &format!("{record}\n"))
        {
            self.close_report_file(federate, &cause, out);
        }
    }

    fn close_report_file(&mut self, federate: FederateHandle, cause: &str, out: &mut Out) {
        let member = &mut self.members[&federate];
        member.mom.link.is_file_closed = true;
        let error = error!(
            RtiInternalError,
            "the service reports of {:?} are not being written: {cause}", member.name
        );
        out.host.warn(error.message());
        let class = self.fdd.interaction_class_named(mom::SERVICE_REPORT).unwrap_or_default();
        self.report_mom_exception(federate, class, &error, false, out);
    }
}
