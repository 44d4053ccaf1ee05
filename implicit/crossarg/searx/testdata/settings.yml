# For Debian's searx. It listens on loopback, and its one engine is offline.
general: {debug: false, instance_name: test, contact_url: false}
search: {safe_search: 0, autocomplete: "", default_lang: "", ban_time_on_fail: 1, max_ban_time_on_fail: 1, prefer_configured_language: false}
server: {port: PORT, bind_address: 127.0.0.1, secret_key: only-for-this-test, base_url: false, image_proxy: false, http_protocol_version: "1.0", method: GET}
ui:
  static_path: /usr/share/python3-searx/static
  templates_path: /usr/share/python3-searx/templates
  default_theme: oscar
  default_locale: ""
  theme_args: {oscar_style: logicodev}
outgoing: {request_timeout: 30.0, useragent_suffix: "", pool_connections: 1, pool_maxsize: 1}
locales: {en: English}
doi_resolvers: {none: "http://127.0.0.1/"}
default_doi_resolver: none
engines:
  # 25 results, 10 to a page, for one query only: the one that arrives whole.
  - name: counted
    engine: sqlite
    shortcut: co
    categories: general
    database: ":memory:"
    query_str: >-
      SELECT 'http://127.0.0.1/' || n AS url, 'page' AS title, 'we left because it rained ' || n AS content
      FROM (WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 25) SELECT n FROM numbers)
      WHERE :query = '"we co" "it fr"'
