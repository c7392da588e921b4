from django.db import models
from wagtail.fields import RichTextField
from wagtail.models import Page


class SectionPage(Page):
    template = "museum/page.html"


class ArticlePage(Page):
    template = "museum/page.html"
    subpage_types = ()
    intro = models.CharField(max_length=200)
    body = RichTextField(blank=True)
    content_panels = (*Page.content_panels, "intro", "body")


class Guide(models.Model):
    name = models.CharField(max_length=80)
    language = models.CharField(max_length=20, choices=[(name, name) for name in ("English", "French", "Welsh")])
    tours = models.PositiveIntegerField(default=0)

    def __str__(self):
        return self.name
