"""How messages are laid out for the SmolLM models, as Jinja templates for llama.cpp.

SmolLM3's own template opens every prompt with some 50 tokens that include today's date. That costs
time, and makes a seed give other replies on another day. So the built-in model always runs on ours.
"""

CHATML = """\
{%- for message in messages -%}
{{- '<|im_start|>' + message.role + '\\n' + message.content + '<|im_end|>\\n' -}}
{%- endfor -%}
{%- if add_generation_prompt -%}{{- '<|im_start|>assistant\\n' -}}{%- endif -%}
"""

# An answer that opens with an empty thought has thinking off.
CHATML_WITH_THINKING = """\
{%- set thinking = enable_thinking is defined and enable_thinking -%}
{%- set mode = '## Metadata\\n\\nReasoning Mode: /think\\n\\n## Custom Instructions\\n\\n' -%}
{%- set opening = '' if thinking else '<think>\\n\\n</think>\\n' -%}
{%- if thinking and messages[0].role != 'system' -%}
{{- '<|im_start|>system\\n' + mode + '<|im_end|>\\n' -}}
{%- endif -%}
{%- for message in messages -%}
{{- '<|im_start|>' + message.role + '\\n' -}}
{%- if thinking and loop.first and message.role == 'system' -%}{{- mode -}}{%- endif -%}
{%- if message.role == 'assistant' -%}{{- opening -}}{%- endif -%}
{{- message.content + '<|im_end|>\\n' -}}
{%- endfor -%}
{%- if add_generation_prompt -%}
{{- '<|im_start|>assistant\\n' + ('<think>\\n' if thinking else opening) -}}
{%- endif -%}
"""
