package dev.sluice.engine.mysql;

import dev.sluice.catalog.Routine.Trust;
import java.util.Arrays;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** No catalog lists the built-in functions, and a plugin can add any, so the harmless ones are listed here. */
final class MySqlBuiltIns {
    private static final String SYNTAX = """
            against all and any as between binary both by case columns cube distinct distinctrow div double else elseif
            escape except exists float for from group having if in index int integer intersect join key lateral leading
            like limit match nchar not numeric decimal dec datetime bigint smallint tinyint mediumint varchar varbinary bit
            on or over partition regexp return returning rlike rollup row select set some straight_join then trailing
            union until using value values when where while xor enum""";
    private static final String FUNCTIONS = """
            abs acos adddate add_months addtime aes_decrypt aes_encrypt any_value ascii asin atan atan2 avg bin bin_to_uuid
            bit_and bit_count bit_length bit_or bit_xor cast ceil ceiling char char_length character_length charset chr
            coalesce coercibility collation column_check column_create column_exists column_get column_json column_list
            compress concat concat_ws connection_id conv convert convert_tz cos cot count crc32 crc32c cume_dist curdate
            current_date current_role current_time current_timestamp current_user curtime database date date_add
            date_format date_sub datediff day dayname dayofmonth dayofweek dayofyear default degrees dense_rank elt exp
            export_set extract extractvalue field find_in_set first_value floor format format_bytes format_pico_time
            from_base64 from_days from_unixtime geomcollection geometrycollection get_format greatest group_concat
            grouping hex hour ifnull inet_aton inet_ntoa inet6_aton inet6_ntoa insert instr interval is_ipv4
            is_ipv4_compat is_ipv4_mapped is_ipv6 is_uuid isnull lag last_day last_value lcase lead least left length
            lengthb linestring ln localtime localtimestamp locate log log10 log2 lower lpad ltrim make_set makedate
            maketime max md5 median microsecond mid min minute mod month monthname multilinestring multipoint
            multipolygon name_const natural_sort_key now nth_value ntile nullif nvl nvl2 oct octet_length of ord
            percent_rank percentile_cont percentile_disc period_add period_diff pi point polygon position pow power
            quarter quote radians rand random_bytes rank regexp_instr regexp_like regexp_replace regexp_substr repeat
            replace reverse right round row_number rpad rtrim schema sec_to_time second session_user sformat sha sha1
            sha2 sign sin soundex space sqrt std stddev stddev_pop stddev_samp str_to_date strcmp string_to_vector subdate
            substr substring substring_index subtime sum sysdate system_user tan time time_format time_to_sec timediff
            timestamp timestampadd timestampdiff to_base64 to_char to_days to_seconds trim truncate ucase uncompress
            uncompressed_length unhex unix_timestamp updatexml upper user utc_date utc_time utc_timestamp uuid uuid_to_bin
            uuid_v4 uuid_v7 var_pop var_samp variance vector_dim vector_to_string version week weekday weekofyear
            weight_string year yearweek""";
    private static final Set<String> HARMLESS =
            Arrays.stream((SYNTAX + " " + FUNCTIONS).split("\\s+")).collect(Collectors.toUnmodifiableSet());
    private static final Pattern HARMLESS_FAMILIES = Pattern.compile("(json_|st_|mbr|vec_)\\w+");
    private static final Pattern UNSAFE = Pattern.compile("""
            (?x) load_file | sleep | benchmark | (get|release|is_free|is_used)_lock | release_all_locks | last_insert_id
            | setval | uuid_short | found_rows | row_count | (master|source)_(pos|gtid)_wait | wait_for_executed_gtid_set
            | des_(en|de)crypt | binlog_gtid_pos""");

    private MySqlBuiltIns() {}

    static Trust trust(String lowerCaseName) {
        if (HARMLESS.contains(lowerCaseName)
                || HARMLESS_FAMILIES.matcher(lowerCaseName).matches()) {
            return Trust.HARMLESS;
        }
        if (lowerCaseName.equals("nextval") || lowerCaseName.equals("lastval")) {
            return Trust.ADVANCES_SEQUENCE;
        }
        return UNSAFE.matcher(lowerCaseName).matches() ? Trust.UNSAFE : Trust.UNKNOWN;
    }
}
