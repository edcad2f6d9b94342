/* GLib asks for gettext, which Windows lacks. This stands in for it, and translates nothing. */
#ifndef LIBINTL_H
#define LIBINTL_H

#define LC_MESSAGES 6 /* one past the categories that Windows has */

char *gettext(const char *text);
char *dgettext(const char *domain, const char *text);
char *dcgettext(const char *domain, const char *text, int category);
char *ngettext(const char *one, const char *many, unsigned long count);
char *dngettext(const char *domain, const char *one, const char *many, unsigned long count);
char *textdomain(const char *domain);
char *bindtextdomain(const char *domain, const char *directory);
char *bind_textdomain_codeset(const char *domain, const char *encoding);

#endif
