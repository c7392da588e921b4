<?php
// No requests, mail, update checks or remote images.
add_filter('pre_http_request', fn() => new WP_Error('offline', 'This site is offline.'));
add_filter('pre_wp_mail', '__return_true');
add_filter('pre_option_show_avatars', '__return_zero');
add_filter('get_avatar_url', '__return_empty_string');
remove_action('wp_head', 'print_emoji_detection_script', 7);
add_action('admin_init', fn() => remove_action('admin_print_scripts', 'print_emoji_detection_script'));
foreach (['_maybe_update_core', '_maybe_update_plugins', '_maybe_update_themes'] as $check) {
    remove_action('admin_init', $check);
}
add_action('wp_dashboard_setup', fn() => remove_meta_box('dashboard_primary', 'dashboard', 'side'));
// The same cases run many times, a few seconds apart.
add_filter('wp_is_comment_flood', '__return_false', 99);
add_filter('show_post_locked_dialog', '__return_false');
add_filter('wp_check_post_lock_window', '__return_zero');
