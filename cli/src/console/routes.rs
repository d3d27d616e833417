//! What each path answers.

use std::str::FromStr;

use partita::inspection::Inspector;
use partita::{Error, ErrorKind, ObjectInstanceHandle};
use serde::Serialize;
use serde_json::json;

use super::admission::Visitor;
use super::feed::Filter;
use super::http::{Request, Response};
use super::{Console, metrics, model};
use crate::status::survey;
use crate::target::is_out_of_sight;

/// The one path that affects a federation.
const REQUEST_VALUES: &str = "/api/request-values";

macro_rules! files {
    ($($kind:literal: $($name:literal)*;)*) => {
        &[$($(($name, $kind, include_str!(concat!("page/", $name))),)*)*]
    };
}

const FILES: &[(&str, &str, &str)] = files! {
    "text/html": "index.html";
    "text/css": "style.css";
    "image/svg+xml": "icon.svg";
    "text/javascript": "main.js" "dom.js" "place.js" "overview.js" "timeline.js" "charts.js" "classes.js" "traffic.js"
        "model.js";
};

pub fn respond(visitor: &mut Visitor, request: &Request) -> Result<Response, Response> {
    visitor.check_site(request)?;
    let methods: &[&str] = if request.path == REQUEST_VALUES { &["POST"] } else { &["GET", "HEAD"] };
    if !methods.contains(&request.method) {
        return Err(Response::failure(
            Response::METHOD_NOT_ALLOWED,
            format!("this path takes {}", methods[0]),
        ));
    }
    let console = visitor.console;
    match request.path {
        "/healthz" => {
            // Health checks have no password, and learn no more than by connecting.
            if visitor.needs_password() {
                Inspector::connect(console.source.configuration())?.federations()?;
            } else {
                visitor.admit(request)?.map(Inspector::federations).transpose()?;
            }
            Ok(Response::ok("text/plain", "ok\n"))
        }
        "/metrics" => {
            let federations = visitor.admit(request)?.map(survey).transpose()?.unwrap_or_default();
            Ok(Response::ok(metrics::CONTENT_TYPE, metrics::render(&federations)))
        }
        "/api/federations" => {
            let federations = visitor.admit(request)?.map(list).transpose()?;
            json(&json!({ "version": partita::VERSION, "federations": federations }))
        }
        path if path.starts_with("/api/") => {
            let inspector = visitor.admit(request)?;
            let absent = || Response::failure(Response::NOT_FOUND, "no server is running");
            about_federation(console, inspector.ok_or_else(absent)?, request)
        }
        path => {
            visitor.admit_to_page(request)?;
            let name = if path == "/" { "index.html" } else { path.trim_start_matches('/') };
            let (_, content_type, text) =
                FILES.iter().find(|(it, ..)| *it == name).ok_or_else(no_such_page)?;
            Ok(Response::ok(content_type, *text))
        }
    }
}

fn list(inspector: &mut Inspector) -> partita::Result<Vec<serde_json::Value>> {
    let names = inspector.federations()?;
    let statuses =
        names.iter().map(|name| inspector.status(name)).filter(|it| !it.as_ref().is_err_and(is_out_of_sight));
    statuses
        .map(|status| status.map(|it| json!({ "name": it.name, "federates": it.federates.len() })))
        .collect()
}

fn about_federation(
    console: &Console,
    inspector: &mut Inspector,
    request: &Request,
) -> Result<Response, Response> {
    let federation: &str = &required::<String>(request, "federation")?;
    inspector.open(federation)?;
    let feed = || console.feeds.of(federation, &console.source);
    let object = || required(request, "object").map(ObjectInstanceHandle);
    let filter = Filter {
        class: request.parameter("class").unwrap_or_default(),
        text: request.parameter("text").unwrap_or_default(),
        page: request.parameter("page").and_then(|page| page.parse().ok()).unwrap_or_default(),
    };
    match request.path {
        "/api/status" => {
            inspector.probe(federation)?;
            json(&json!({ "status": inspector.status(federation)?, "waits": inspector.waits(federation)? }))
        }
        "/api/gaps" => json(&inspector.gaps(federation)?),
        "/api/classes" => json(&inspector.classes(federation)?),
        "/api/model" => json(&model::describe(&inspector.model(federation)?)),
        "/api/objects" => json(&feed()?.lock().objects(&filter)),
        "/api/interactions" => json(&feed()?.lock().interactions(&filter)),
        "/api/object" => {
            let acquaintances = inspector.acquaintances(federation, object()?)?;
            json(&feed()?.lock().object(object()?, &acquaintances))
        }
        REQUEST_VALUES => json(&inspector.request_values(federation, object()?)?),
        _ => Err(no_such_page()),
    }
}

fn required<T: FromStr>(request: &Request, name: &str) -> Result<T, Response> {
    let value = request.parameter(name).and_then(|value| value.parse().ok());
    value.ok_or_else(|| {
        Response::failure(Response::BAD_REQUEST, format!("the parameter {name} is missing or malformed"))
    })
}

fn json(value: &impl Serialize) -> Result<Response, Response> {
    let text =
        serde_json::to_string(value).map_err(|error| Response::failure(Response::UNAVAILABLE, error))?;
    Ok(Response::ok("application/json", text))
}

fn no_such_page() -> Response {
    Response::failure(Response::NOT_FOUND, "there is no such page")
}

impl From<Error> for Response {
    fn from(error: Error) -> Self {
        let status = match error.kind() {
            ErrorKind::FederationExecutionDoesNotExist | ErrorKind::ObjectInstanceNotKnown => Self::NOT_FOUND,
            ErrorKind::Unauthorized => Self::FORBIDDEN,
            _ => Self::UNAVAILABLE,
        };
        Self::failure(status, error.message())
    }
}
