"""`{% remember name=value … %}…{% endremember %}` renders its content once for the same values.

The content sees those values and nothing else, and they must be plain data. So it cannot show
anything stale, or anything of another viewer's: other facts are another key.
"""

from django import template
from django.template.base import FilterExpression, Node, NodeList, Parser, Token, token_kwargs

from cardclub.web.fragments import remembered

register = template.Library()


class RememberNode(Node):
    def __init__(self, values: dict[str, FilterExpression], content: NodeList) -> None:
        self.values, self.nodelist = values, content

    def render(self, context: template.Context) -> str:
        values = {name: value.resolve(context) for name, value in self.values.items()}

        def render_alone() -> str:
            # Not `context.new`, which would keep the request.
            alone = template.Context(values, autoescape=context.autoescape)
            alone.template = context.template
            assert context.render_context.template
            with alone.render_context.push_state(context.render_context.template):
                return self.nodelist.render(alone)

        return remembered(self, values, render_alone)


@register.tag
def remember(parser: Parser, token: Token) -> RememberNode:
    bits = token.split_contents()[1:]
    values = token_kwargs(bits, parser)
    if bits:
        raise template.TemplateSyntaxError(f"remember takes name=value, not {bits[0]}.")
    content = parser.parse(["endremember"])
    parser.delete_first_token()
    return RememberNode(values, content)
