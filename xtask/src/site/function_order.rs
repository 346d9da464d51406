//! Puts a program's similar functions side by side, which takes a tenth off its gzipped code.
//!
//! Gzip looks back only 32 kB, and the copies of a generic function lie much further apart. No
//! instruction changes but for the numbers of the functions that it names.

use std::convert::Infallible;

use anyhow::{Context, Result};
use wasm_encoder::reencode::{self, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{CodeSectionReader, FunctionSectionReader, Parser, Payload};

use super::similarity;

/// The same program, with its functions in the order that compresses best.
pub fn for_gzip(wasm: &[u8]) -> Result<Vec<u8>> {
    let mut bodies = Vec::new();
    for payload in Parser::new(0).parse_all(wasm) {
        if let Payload::CodeSectionEntry(body) = payload? {
            bodies.push(body.as_bytes());
        }
    }
    reordered(wasm, similarity::order(&bodies))
}

fn reordered(wasm: &[u8], order: Vec<usize>) -> Result<Vec<u8>> {
    // Imported functions are numbered first, and keep their numbers.
    let functions = wasmparser::validate(wasm)?.as_ref().function_count();
    let imported = functions as usize - order.len();
    let mut new_numbers: Vec<u32> = (0..functions).collect();
    for (place, &body) in order.iter().enumerate() {
        new_numbers[imported + body] = u32::try_from(imported + place)?;
    }

    let mut module = Module::new();
    Reordering { order, new_numbers }.parse_core_module(&mut module, Parser::new(0), wasm)?;
    let wasm = module.finish();
    wasmparser::validate(&wasm).context("reordering its functions broke a program")?;
    Ok(wasm)
}

struct Reordering {
    /// The old position of each body, in the new order.
    order: Vec<usize>,
    /// By each function's old number.
    new_numbers: Vec<u32>,
}

impl Reencode for Reordering {
    type Error = Infallible;

    fn function_index(&mut self, old_number: u32) -> Result<u32, reencode::Error> {
        Ok(self.new_numbers[old_number as usize])
    }

    fn parse_function_section(
        &mut self,
        written: &mut FunctionSection,
        section: FunctionSectionReader<'_>,
    ) -> Result<(), reencode::Error> {
        let types = section.into_iter().collect::<Result<Vec<_>, _>>()?;
        for &position in &self.order {
            written.function(types[position]);
        }
        Ok(())
    }

    fn parse_code_section(
        &mut self,
        written: &mut CodeSection,
        section: CodeSectionReader<'_>,
    ) -> Result<(), reencode::Error> {
        let bodies = section.into_iter().collect::<Result<Vec<_>, _>>()?;
        for position in self.order.clone() {
            self.parse_function_body(written, bodies[position].clone())?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use wasm_encoder::{
        EntityType, ExportKind, ExportSection, Function, ImportSection, TypeSection,
    };

    use super::*;

    /// Function 0 is imported. Each of the others calls one function.
    fn program(callees: [u32; 3], exported: u32) -> Vec<u8> {
        let mut types = TypeSection::new();
        types.ty().function([], []);
        let mut imports = ImportSection::new();
        imports.import("host", "log", EntityType::Function(0));
        let mut exports = ExportSection::new();
        exports.export("main", ExportKind::Func, exported);

        let mut functions = FunctionSection::new();
        let mut code = CodeSection::new();
        for callee in callees {
            functions.function(0);
            let mut body = Function::new([]);
            body.instructions().call(callee).end();
            code.function(&body);
        }

        let mut module = Module::new();
        module.section(&types).section(&imports).section(&functions);
        module.section(&exports).section(&code);
        module.finish()
    }

    #[test]
    fn calls_and_exports_follow_their_functions() {
        let last_to_the_front = reordered(&program([2, 3, 0], 1), vec![2, 0, 1]).unwrap();
        assert_eq!(last_to_the_front, program([0, 3, 1], 2));
    }
}
