//! Takes apart a member function's declaration, as the tables spell it.

#[derive(Debug, PartialEq)]
pub struct Declaration<'a> {
    pub result: &'a str,
    pub name: &'a str,
    /// Without their default arguments.
    pub parameters: Vec<&'a str>,
    /// How many parameters have no default.
    pub required: usize,
    pub qualifiers: &'a str,
}

impl<'a> Declaration<'a> {
    /// `None` for a constructor, destructor or conversion, which has no result type.
    pub fn parse(text: &'a str) -> Option<Self> {
        let (head, rest) = text.split_once('(')?;
        let (list, qualifiers) = rest.rsplit_once(')')?;
        let start = head.find("operator").or_else(|| head.rfind([' ', '&', '*']).map(|at| at + 1))?;
        let (result, name) = head.split_at(start);
        if matches!(result.trim(), "" | "explicit") {
            return None;
        }
        let parameters = split_parameters(list);
        Some(Self {
            result: result.trim(),
            name,
            required: parameters.iter().take_while(|parameter| !parameter.contains(" = ")).count(),
            parameters: parameters
                .iter()
                .map(|text| text.split_once(" = ").map_or(*text, |(bare, _)| bare))
                .collect(),
            qualifiers: qualifiers.trim(),
        })
    }

    /// The function's address, which compiles only if `class` has it with exactly this type.
    pub fn address_in(&self, class: &str) -> String {
        let Self { name, qualifiers, .. } = self;
        let (result, scope) = match self.result.strip_prefix("static ") {
            Some(result) => (result, String::new()),
            None => (self.result, format!("{class}::")),
        };
        format!(
            "static_cast<{result} ({scope}*)({}) {qualifiers}>(&{class}::{name})",
            self.parameters.join(", ")
        )
    }
}

fn split_parameters(list: &str) -> Vec<&str> {
    let mut depth = 0;
    let separates = |character| {
        match character {
            '<' | '(' => depth += 1,
            '>' | ')' => depth -= 1,
            _ => {}
        }
        character == ',' && depth == 0
    };
    list.split(separates).map(str::trim).filter(|parameter| !parameter.is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn default_arguments_are_dropped_and_counted() {
        let declaration =
            Declaration::parse("const T &f(std::map<A, B> m, const S &s = L\"\") const").unwrap();
        assert_eq!(declaration.required, 1);
        assert_eq!(
            declaration.address_in("C"),
            "static_cast<const T & (C::*)(std::map<A, B> m, const S &s) const>(&C::f)"
        );
    }

    #[test]
    fn operators_keep_their_names() {
        assert_eq!(Declaration::parse("bool operator<(const T &rhs) const").unwrap().name, "operator<");
    }

    #[test]
    fn functions_with_no_result_are_skipped() {
        for text in ["C()", "explicit C(int *p)", "~C() [complete]", "operator const char *() const"] {
            assert_eq!(Declaration::parse(text), None);
        }
    }
}
