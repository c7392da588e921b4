<?php
define('DB_NAME', 'blog');
define('DB_USER', 'blog');
define('DB_PASSWORD', '');
define('DB_HOST', 'localhost:' . getenv('BLOG_DATA') . '/db.sock');
define('DB_CHARSET', 'utf8mb4');
define('WP_HOME', getenv('BLOG_URL'));
define('WP_SITEURL', WP_HOME);
define('WP_DEFAULT_THEME', 'twentytwentyone');
define('WPMU_PLUGIN_DIR', getenv('BLOG_DATA') . '/content/mu-plugins');
define('WP_PLUGIN_DIR', getenv('BLOG_DATA') . '/content/plugins');
define('DISABLE_WP_CRON', true);
define('DISALLOW_FILE_MODS', true);
$table_prefix = 'wp_';
require_once ABSPATH . 'wp-settings.php';
