from django import template

from accounts.notices.progress import progress_of

register = template.Library()


@register.inclusion_tag("notices/progress.html", takes_context=True)
def notice_progress(context: template.RequestContext, channel: str) -> dict[str, object]:
    return {"channel": channel, "progress": progress_of(context.request, channel)}
