from wagtail.snippets.models import register_snippet
from wagtail.snippets.views.snippets import SnippetViewSet

from museum.models import Guide


@register_snippet
class GuideViewSet(SnippetViewSet):
    model = Guide
    icon = "user"
    add_to_admin_menu = True
    ordering = "name"
    list_display = ("name", "language", "tours")
    list_filter = ("language",)
    search_fields = ("name",)
    search_backend_name = None
    panels = ("name", "language", "tours")
