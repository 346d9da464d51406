### Calling models: generating outputs, and judging them.
