from django import template

from cardclub.web.script_catalogue import catalogue_url

register = template.Library()
register.simple_tag(catalogue_url)
