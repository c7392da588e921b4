<?php
// seed.php SITE: install WordPress and fill it with a cycling club's posts.
define('WP_INSTALLING', true);
$_SERVER['HTTP_HOST'] = '127.0.0.1';

// These replace WordPress's own sample content, self-request and welcome mail.
function wp_install_defaults($user_id) {
    wp_insert_term('Uncategorized', 'category');
}
function wp_new_blog_notification(...$details) {}

require "$argv[1]/wp-load.php";
require ABSPATH . 'wp-admin/includes/upgrade.php';

$password = 'chain-and-spoke-26';
wp_install('Fenland Wheelers', 'admin', 'admin@example.test', false, '', $password);
update_option('blogdescription', 'Flat roads, strong winds');
update_option('permalink_structure', '');
update_option('posts_per_page', 500);

$users = ['admin' => 1];
foreach ([['Marta', 'Quill', 'editor'], ['Dev', 'Rao', 'author'], ['Hugo', 'Lind', 'contributor'], ['Sana', 'Birch', 'subscriber']] as [$first, $last, $role]) {
    $login = strtolower($first);
    $users[$login] = wp_insert_user([
        'user_login' => $login, 'user_pass' => $password, 'user_email' => "$login@example.test",
        'first_name' => $first, 'last_name' => $last, 'role' => $role,
    ]);
}
// Saved on the server after the first visit; set here so that every visit is alike.
foreach ($users as $id) {
    update_user_meta($id, 'wp_persisted_preferences', ['core/edit-post' => ['welcomeGuide' => false], '_modified' => '2024-01-01T00:00:00.000Z']);
}

$posts = [
    ['Spring century report', 'marta', 'Ride reports', 'publish', 'Forty-two riders set off from Eel Bridge and 38 finished.'],
    ['Autumn century report', 'dev', 'Ride reports', 'publish', 'A headwind all the way to Sedge End.'],
    ['Night ride to the coast', 'dev', 'Ride reports', 'publish', 'We reached the sea at dawn, with one puncture.'],
    ['Fixing a puncture', 'marta', 'Workshop', 'publish', 'Carry two levers and a spare tube.'],
    ['Indexing your gears', 'dev', 'Workshop', 'publish', 'Turn the barrel adjuster a quarter turn at a time.'],
    ['New club jersey', 'marta', 'Club news', 'publish', 'The green jersey costs 45 pounds.'],
    ['Winter tyre test', 'hugo', 'Workshop', 'pending', 'Three tyres, one muddy lane.'],
    ['Annual dinner menu', 'marta', 'Club news', 'draft', 'Soup, pie and crumble.'],
    ['Clubhouse door code', 'marta', 'Club news', 'publish', 'The code is 4471.', 'peloton'],
];
$ids = [];
foreach ($posts as $index => $post) {
    [$title, $author, $category, $status, $text] = $post;
    $ids[$title] = wp_insert_post([
        'post_title' => $title, 'post_author' => $users[$author], 'post_status' => $status,
        'post_content' => "<!-- wp:paragraph --><p>$text</p><!-- /wp:paragraph -->", 'post_password' => $post[5] ?? '',
        'post_category' => [wp_create_category($category)], 'post_date' => sprintf('2024-%02d-12 09:00:00', $index + 3),
    ]);
}
foreach ([['Nell Ward', 'The flapjack stop saved me.'], ['Otto Finch', 'Same route next year, please.']] as [$name, $text]) {
    wp_insert_comment(['comment_post_ID' => $ids['Spring century report'], 'comment_author' => $name, 'comment_content' => $text]);
}
wp_set_post_tags($ids['Night ride to the coast'], ['lights', 'seaside']);
wp_insert_post(['post_type' => 'page', 'post_title' => 'Membership', 'post_status' => 'publish', 'post_author' => 1, 'post_content' => 'Adults pay 24 pounds a year.']);
update_option('widget_search', [2 => ['title' => ''], '_multiwidget' => 1]);
update_option('widget_categories', [2 => ['title' => 'Categories', 'count' => 1], '_multiwidget' => 1]);
update_option('sidebars_widgets', ['sidebar-1' => ['search-2', 'categories-2'], 'array_version' => 3]);
