//! Makes the `msg` module from the English messages, so that a wrong id or a missing variable does not compile.

use std::collections::BTreeSet;
use std::error::Error;
use std::fmt::Write;
use std::path::Path;

use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement};

const FILES: [&str; 2] = ["../../blocks/languages/en/screen.ftl", "../../blocks/languages/en/command-line.ftl"];

fn find_variables<'a>(pattern: &Pattern<&'a str>, found: &mut BTreeSet<&'a str>) {
    for element in &pattern.elements {
        let PatternElement::Placeable { expression } = element else { continue };
        let (Expression::Inline(inline) | Expression::Select { selector: inline, .. }) = expression;
        if let InlineExpression::VariableReference { id } = inline {
            found.insert(id.name);
        }
        if let Expression::Select { variants, .. } = expression {
            variants.iter().for_each(|variant| find_variables(&variant.value, found));
        }
    }
}

/// A constant, or a function that takes the variables in the order of their names.
fn item(id: &str, variables: &BTreeSet<&str>) -> String {
    let name = id.replace('-', "_");
    if variables.is_empty() {
        return format!("pub const {}: Message = Message({id:?});", name.to_uppercase());
    }
    let parameters: String = variables.iter().map(|variable| format!("{variable}: impl Serialize, ")).collect();
    let fields: String = variables.iter().map(|variable| format!("{variable:?}: {variable}, ")).collect();
    format!("pub fn {name}({parameters}) -> String {{ say(&json!({{{fields}\"id\": {id:?}}})) }}")
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut code = String::new();
    for file in FILES {
        println!("cargo::rerun-if-changed={file}");
        let text = std::fs::read_to_string(file)?;
        let resource = fluent_syntax::parser::parse(&*text).map_err(|(_, errors)| format!("{file}: {errors:?}"))?;
        for entry in &resource.body {
            let Entry::Message(message) = entry else { continue };
            let mut variables = BTreeSet::new();
            message.value.iter().for_each(|pattern| find_variables(pattern, &mut variables));
            writeln!(code, "{}", item(message.id.name, &variables))?;
        }
    }
    Ok(std::fs::write(Path::new(&std::env::var("OUT_DIR")?).join("msg.rs"), code)?)
}
