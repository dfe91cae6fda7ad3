<?php
// site.php ROOT ADDRESS DATABASE single|network COMMAND URL runs a real WordPress for one request, with no web server.
// The commands: "install" makes a site at the URL (and "network" makes it a network); "furnish" gives the blog at the
// URL posts, widgets and theme settings; "page" prints the page at the URL.
[, $root, $address, $database, $mode, $command, $url] = $argv;
$_SERVER = ['HTTP_HOST' => parse_url($url, PHP_URL_HOST), 'SERVER_NAME' => parse_url($url, PHP_URL_HOST),
    'REQUEST_URI' => parse_url($url, PHP_URL_PATH), 'REQUEST_METHOD' => 'GET', 'REMOTE_ADDR' => '127.0.0.1',
    'SERVER_PROTOCOL' => 'HTTP/1.1', 'PHP_SELF' => '/index.php'];
define('ABSPATH', realpath($root) . '/');
define('DB_HOST', $address);
define('DB_NAME', $database);
define('DB_USER', 'root');
define('DB_PASSWORD', '');
define('DB_CHARSET', 'utf8mb4');
define('DB_COLLATE', '');
define('WP_DEFAULT_THEME', 'twentytwentyone');
define('WP_USE_THEMES', true);
define('DISABLE_WP_CRON', true);
define('WP_HTTP_BLOCK_EXTERNAL', true);
define('WP_INSTALLING', $command === 'install');
if ($mode === 'network' && $command !== 'install') {
    define('MULTISITE', true);
    define('SUBDOMAIN_INSTALL', false);
}
$table_prefix = 'wp_';
$always = fn ($answer) => [10 => [['function' => $answer, 'accepted_args' => 1]]];
$wp_filter = [
    'pre_http_request' => $always(fn () => new WP_Error('off', 'Outbound HTTP is off')),
    'pre_wp_mail' => $always(fn () => true),
];
require ABSPATH . 'wp-settings.php';

if ($command === 'install') {
    require ABSPATH . 'wp-admin/includes/upgrade.php';
    wp_install('Café ☕', 'admin', 'admin@example.test', true, '', 'a password');
    update_option('siteurl', rtrim($url, '/'));
    update_option('home', rtrim($url, '/'));
    if ($mode === 'network') {
        foreach ($wpdb->tables('ms_global') as $table => $name) {
            $wpdb->$table = $name;
        }
        install_network();
        populate_network(1, $_SERVER['HTTP_HOST'], 'admin@example.test', 'Network', '/', false);
    }
} elseif ($command === 'furnish') {
    $home = home_url();
    kses_remove_filters();
    wp_insert_post(wp_slash(['post_title' => 'Moving day', 'post_status' => 'publish', 'post_content' =>
        '<!-- wp:search ' . json_encode(['label' => "Search $home/shop"]) . ' /-->'
        . '<p><a href="https://share.example/?u=' . rawurlencode("$home/post") . '">Share</a></p>']));
    update_option('widget_custom_html', [2 => ['title' => 'Grüße 😀', 'content' => "<a href=\"$home/widget\">Widget link</a>"],
        '_multiwidget' => 1]);
    update_option('sidebars_widgets', ['wp_inactive_widgets' => [], 'sidebar-1' => ['custom_html-2'], 'array_version' => 3]);
    set_theme_mod('background_image', "$home/background.png");
    set_theme_mod('background_color', 'abcdef');
    if ($mode === 'network' && is_main_site()) {
        wpmu_create_blog($_SERVER['HTTP_HOST'], '/two/', 'Second', 1, ['public' => 1]);
    }
} else {
    wp();
    require ABSPATH . WPINC . '/template-loader.php';
}
