//! Paragraphs, headings, lists and what stands in a line.

use super::{LatexWriter, text};
use crate::report::document::{Block, Exhibit, Inline};
use crate::wording::plan::Fact;

/// LaTeX refuses lists nested deeper.
const DEEPEST_LIST: usize = 4;
const TIGHT: &str = r"\setlength{\itemsep}{0pt}\setlength{\parskip}{1pt}";

impl LatexWriter {
    pub(super) fn blocks(&mut self, blocks: &[Block]) -> String {
        let written: Vec<String> = blocks.iter().map(|block| self.block(block)).collect();
        written.join("\n\n")
    }

    fn block(&mut self, block: &Block) -> String {
        match block {
            Block::Paragraph(content) => self.paragraph(content),
            Block::Heading(1, content) => format!("\\subsection{{{}}}", self.inlines(content)),
            Block::Heading(_, content) => format!("\\subsubsection{{{}}}", self.inlines(content)),
            Block::List(first, items) => {
                self.nested("itemize", |writer| writer.items(*first, items))
            }
            Block::Quote(inner) => self.nested("quote", |writer| writer.blocks(inner)),
            Block::Verbatim(text) => self.nested("quote", |writer| writer.verbatim(text)),
            Block::Facts(facts) => self.nested("description", |writer| writer.facts(facts)),
            Block::Table(caption, table) => self.table(caption.as_deref(), table),
            Block::Figure(caption, draw) => self.figure(caption, &**draw),
            Block::Exhibits(exhibits) => self.blocks(&Exhibit::as_text(exhibits)),
        }
    }

    /// One that opens in bold is set off, as if that were its heading.
    fn paragraph(&mut self, content: &[Inline]) -> String {
        let text = self.inlines(content);
        match content.first() {
            Some(Inline::Strong(_)) if self.depth == 0 => format!("\\smallskip\\noindent {text}"),
            _ => text,
        }
    }

    fn items(&mut self, first: Option<u64>, items: &[Vec<Block>]) -> String {
        let mut written = Vec::new();
        for (item, index) in items.iter().zip(0..) {
            let label = match first {
                Some(first) => format!("[{}.]", first + index),
                None => String::new(),
            };
            written.push(format!("\\item{label} {}", self.blocks(item)));
        }
        format!("{TIGHT}\n{}", written.join("\n"))
    }

    /// Escaped like any text, since a real verbatim would end where the text says so.
    fn verbatim(&mut self, text: &str) -> String {
        let mut lines = String::new();
        for line in text.lines() {
            lines += &format!("\\mbox{{}}{}\\par\n", self.escaper.line(line));
        }
        format!("{{\\small\\ttfamily\\raggedright\\setlength{{\\parskip}}{{0pt}}\n{lines}}}")
    }

    fn facts(&mut self, facts: &[Fact]) -> String {
        let mut items = String::new();
        for fact in facts {
            let name = self.escaper.text(&fact.name);
            let value = self.escaper.text(&fact.value);
            items += &format!("\\item[{name}:] {value}\n");
        }
        format!("{TIGHT}\n{}", items.trim_end())
    }

    /// Past the deepest list, the content joins the one around it.
    fn nested(&mut self, environment: &str, content: impl FnOnce(&mut Self) -> String) -> String {
        self.depth += 1;
        let content = content(self);
        self.depth -= 1;
        if self.depth >= DEEPEST_LIST {
            return content;
        }
        format!("\\begin{{{environment}}}\n{content}\n\\end{{{environment}}}")
    }

    fn inlines(&mut self, content: &[Inline]) -> String {
        content.iter().map(|inline| self.inline(inline)).collect()
    }

    fn inline(&mut self, inline: &Inline) -> String {
        match inline {
            Inline::Text(text) => self.escaper.text(text),
            Inline::Code(text) => format!("\\texttt{{{}}}", self.escaper.text(text)),
            Inline::Strong(inner) => format!("\\textbf{{{}}}", self.inlines(inner)),
            Inline::Emphasis(inner) => format!("\\emph{{{}}}", self.inlines(inner)),
            Inline::Link(address, inner) => {
                let address = text::address(address);
                format!("\\href{{{address}}}{{{}}}", self.inlines(inner))
            }
            Inline::Break => "\\leavevmode\\newline{}".to_owned(),
            Inline::Mention(float, number) => {
                format!("{}~\\ref{{{}}}", float.name(), self.label(*float, *number))
            }
        }
    }
}
